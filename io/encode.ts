import { join } from "../core/backend.ts";
import { checkChoice, checkNumber, checkOptionNames } from "../core/check.ts";
import { asGray } from "../core/gray.ts";
import { checkImage, type Image, type ImageInput } from "../core/image.ts";
import { bytesOf } from "./bytes.ts";

export type OutputFormat = "png" | "tiff" | "pgm";

export interface EncodeOptions {
  /** "png" by default. */
  readonly format?: OutputFormat;
}

/** Far past any scanner, and within what the 32-bit fields of PNG and TIFF hold. */
const MAX_DPI = 10_000_000;

function encodePgm(image: Image): Uint8Array {
  return join([bytesOf(`P5\n${image.width} ${image.height}\n255\n`), asGray(image).data]);
}

/**
 * Writes an image as a file. PNG and TIFF keep every channel and the resolution. PGM has a place for neither, and
 * holds the image as `toGray` gives it.
 *
 * @example
 * ```ts
 * import { decodeImage, encodeImage } from "ridgekit/io";
 *
 * const file = await encodeImage({ data: Uint8Array.of(0, 255), width: 2, height: 1, dpi: 500 }, { format: "tiff" });
 * console.log((await decodeImage(file)).dpi); // 500
 * ```
 */
export async function encodeImage(input: ImageInput, options: EncodeOptions | OutputFormat = {}): Promise<Uint8Array> {
  if (typeof options === "string") options = { format: options };
  checkOptionNames("encodeImage", options, ["format"]);
  const format = checkChoice("format", options.format ?? "png", ["png", "tiff", "pgm"]);
  const image = checkImage(input);
  for (const tag of ["dpi", "dpiY"] as const) checkNumber(`The image's ${tag}`, image[tag] ?? 0, 0, MAX_DPI);
  if (format === "pgm") return encodePgm(image);
  const { encode } = format === "png" ? await import("./png/encode.ts") : await import("./tiff/encode.ts");
  return await encode(image);
}
