import { checkInteger, checkOptionNames } from "../core/check.ts";
import type { Image } from "../core/image.ts";
import { startsWith, viewBytes } from "./bytes.ts";
import { ImageFileError } from "./error.ts";
import { type Raster, toImage } from "./raster.ts";
import { checkRawOptions, decodeRaw, rawLengths, type RawOptions } from "./raw.ts";

export type ImageFormat = "png" | "tiff" | "bmp" | "jpeg" | "jpeg2000" | "pbm" | "pgm" | "ppm" | "wsq" | "raw";

export interface DecodeOptions {
  /** What errors call the file. It has no say in the format. */
  readonly name?: string;
  /** The layout to assume if the file has no header. */
  readonly raw?: RawOptions;
  /** How many bits of a 16-bit sample are in use, from 8 to 16. By default, found from the samples. */
  readonly bits?: number;
}

export interface DecodedImage extends Image {
  readonly format: ImageFormat;
  /** How many pages the file has. The image is the first. */
  readonly pages: number;
}

type Loader = () => Promise<{ decode(bytes: Uint8Array): Raster | Promise<Raster> }>;

const loadPnm: Loader = () => import("./pnm.ts");

/** Each format, the ways in which its files begin, and its decoder. */
const FORMATS: readonly (readonly [ImageFormat, readonly string[], Loader])[] = [
  ["png", ["\x89PNG"], () => import("./png/decode.ts")],
  ["tiff", ["II*\0", "MM\0*", "II+\0", "MM\0+"], () => import("./tiff/decode.ts")],
  ["bmp", ["BM"], () => import("./bmp.ts")],
  ["jpeg", ["\xff\xd8\xff"], () => import("./jpeg/decode.ts")],
  ["jpeg2000", ["\0\0\0\x0cjP  ", "\xff\x4f\xff\x51"], () => import("./jpeg2000/decode.ts")],
  ["wsq", ["\xff\xa0\xff"], () => import("./wsq/decode.ts")],
  ["pbm", ["P1", "P4"], loadPnm],
  ["pgm", ["P2", "P5"], loadPnm],
  ["ppm", ["P3", "P6"], loadPnm],
];

/** Files that users take for readable pictures, so that the error can say what they are. */
const FOREIGN: readonly (readonly [string, RegExp])[] = [
  ["a GIF picture", /^GIF8/],
  ["a WebP picture", /^RIFF.{4}WEBP/s],
  ["a HEIF or AVIF picture", /^.{4}ftyp(hei|mif|avi)/s],
  ["a PDF document", /^%PDF/],
  ["an ANSI/NIST-ITL transaction", /^1\.0*1:/],
  ["an ISO/IEC 19794-4 finger image record", /^FIR\0/],
  ["a ZIP archive", /^PK[^ -~]{2}/],
  ["a Git LFS pointer", /^version https:/],
];

function whyUnknown(bytes: Uint8Array, raw: RawOptions | undefined): string {
  if (bytes.length === 0) return "it is empty";
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  const known = "PNG, TIFF, BMP, JPEG, JPEG 2000, PGM, PBM, PPM or WSQ";
  const foreign = FOREIGN.find(([, pattern]) => pattern.test(start));
  if (foreign) return `it is ${foreign[0]}, not a ${known} image`;
  if (!raw) return `it is not a ${known} image (headerless raw pixels need their size given)`;
  return `it has ${bytes.length} bytes, but ${raw.width}x${raw.height} raw pixels take ${rawLengths(raw).join(" or ")}`;
}

async function readRaster(bytes: Uint8Array, raw: RawOptions | undefined): Promise<[ImageFormat, Raster]> {
  const fitsRaw = raw !== undefined && rawLengths(raw).includes(bytes.length);
  const match = FORMATS.find(([, signatures]) => signatures.some((signature) => startsWith(bytes, signature)));
  if (match) {
    const [format, , load] = match;
    try {
      return [format, await (await load()).decode(bytes)];
    } catch (error) {
      // Raw pixels may begin like a header by chance.
      if (!(fitsRaw && error instanceof ImageFileError)) throw error;
    }
  }
  if (fitsRaw) return ["raw", decodeRaw(bytes, raw)];
  throw new ImageFileError(whyUnknown(bytes, raw));
}

/**
 * Reads a PNG, TIFF, BMP, JPEG, JPEG 2000, PGM, PBM, PPM, WSQ or raw file, told apart by content. The image is upright
 * and has 8 bits a channel. Gray files give one channel; colour and alpha are kept.
 *
 * @throws {ImageFileError} If the file is empty, truncated, corrupt, too large or not an image.
 *
 * @example
 * ```ts
 * import { decodeImage } from "ridgekit/io";
 *
 * const image = await decodeImage(new TextEncoder().encode("P2 2 1 255 0 255"), { name: "tiny.pgm" });
 * console.log(image.format, image.width, image.height); // pgm 2 1
 * ```
 */
export async function decodeImage(bytes: Uint8Array | ArrayBuffer, options: DecodeOptions = {}): Promise<DecodedImage> {
  checkOptionNames("decodeImage", options, ["name", "raw", "bits"]);
  const { name, raw, bits } = options;
  if (raw !== undefined) checkRawOptions(raw);
  if (bits !== undefined) checkInteger("bits", bits, 8, 16);
  try {
    const [format, raster] = await readRaster(viewBytes(bytes), raw);
    return { ...toImage(raster, bits), format, pages: raster.pages ?? 1 };
  } catch (error) {
    throw error instanceof ImageFileError ? new ImageFileError(error.reason, name) : error;
  }
}
