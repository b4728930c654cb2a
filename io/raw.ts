import { checkBoolean, checkChoice, checkOptionNames } from "../core/check.ts";
import { type Channels, checkSize, type Size } from "../core/image.ts";
import type { Raster } from "./raster.ts";
import { allocateSamples, unpack } from "./samples.ts";

/** The layout of a file of bare pixels: rows from the top, with no header and no padding. */
export interface RawOptions extends Size {
  /** Bits a sample. By default, whichever fits the file's length. */
  readonly bits?: 8 | 16;
  /** Interleaved channels; 1 by default. */
  readonly channels?: Channels;
  /** Whether the high byte of a 16-bit sample comes first; false by default. */
  readonly bigEndian?: boolean;
}

export function checkRawOptions(raw: RawOptions): void {
  checkOptionNames("raw", raw, ["width", "height", "bits", "channels", "bigEndian"]);
  checkSize(raw, "raw image");
  checkChoice("raw.bits", raw.bits ?? 8, [8, 16]);
  checkChoice("raw.channels", raw.channels ?? 1, [1, 2, 3, 4]);
  checkBoolean("raw.bigEndian", raw.bigEndian ?? false);
}

/** The lengths in bytes that a file of this layout may have. */
export function rawLengths({ width, height, bits, channels = 1 }: RawOptions): number[] {
  return (bits ? [bits / 8] : [1, 2]).map((size) => width * height * channels * size);
}

/** Reads a file whose length is among {@link rawLengths}. */
export function decodeRaw(bytes: Uint8Array, { width, height, channels = 1, bigEndian }: RawOptions): Raster {
  const count = width * height * channels;
  const bits = (8 * bytes.length) / count;
  const samples = allocateSamples(count, bits);
  unpack(bytes, samples, bits, !bigEndian);
  return { samples, width, height, channels, max: 2 ** bits - 1 };
}
