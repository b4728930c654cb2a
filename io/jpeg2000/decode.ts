import createCodec from "@cornerstonejs/codec-openjpeg/decode";
import { codecRunner } from "../codec.ts";
import { yccToRgb } from "../colour.ts";
import { unsupported } from "../error.ts";
import type { Raster } from "../raster.ts";
import type { Samples } from "../samples.ts";
import { readBoxes } from "./boxes.ts";
import { readHeader } from "./codestream.ts";

const runCodec = /* @__PURE__ */ codecRunner(createCodec, "J2KDecoder");

/** Reads a JP2 file or a bare codestream. */
export async function decode(bytes: Uint8Array): Promise<Raster> {
  const { codestream, isYcc, premultiplied, ...described } = readBoxes(bytes);
  const header = readHeader(codestream);
  const { width, height, channels, bits, signed } = header;
  if (signed) throw unsupported("JPEG 2000 with signed samples");
  if (described.palette && channels > 1) throw unsupported("JPEG 2000 with a palette and further components");
  const hasAlpha = channels % 2 === 0;
  let samples: Samples;
  if (hasAlpha) {
    samples = (await import("./alpha.ts")).decodeWithAlpha(codestream, header);
  } else {
    samples = await runCodec(codestream, width * height * channels * Math.ceil(bits / 8));
    if (bits > 8) samples = new Uint16Array(samples.buffer);
  }
  const max = hasAlpha ? 255 : 2 ** bits - 1;
  const raster = { ...described, samples, width, height, channels, max, premultiplied: hasAlpha && premultiplied };
  if (isYcc && channels >= 3) yccToRgb(raster);
  return raster;
}
