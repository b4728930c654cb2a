// Signed, 32-bit and floating-point samples, as scientific programs save them. None says where its white lies.
import { ImageFileError } from "../error.ts";
import type { Samples } from "../samples.ts";
import { FORMAT, type Layout } from "./layout.ts";
import type { StoredSamples } from "./pixels.ts";

/** The scales that pictures are kept in, and how far a filter's ringing may overshoot one. */
const FLOAT_WHITES = [1, 255, 4095, 65535];
const OVERSHOOT = 0.25;

function fromFloats(values: Float32Array): Uint16Array {
  let [lowest, highest] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    lowest = Math.min(lowest, values[i]);
    highest = Math.max(highest, values[i]);
  }
  const white = FLOAT_WHITES.find((candidate) => highest <= candidate * (1 + OVERSHOOT));
  if (!white || lowest < -OVERSHOOT * white) {
    throw new ImageFileError(
      `its floating-point samples run from ${lowest} to ${highest}, so black and white are unknown`,
    );
  }
  // Whole 8-bit levels, widened by 257, so that a dark picture is not taken for one of fewer bits.
  return new Uint16Array(values.length).map(
    (_, i) => 257 * Math.round(255 * Math.max(0, Math.min(1, values[i] / white))),
  );
}

/** Makes unsigned samples of at most 16 bits. */
export function toUnsigned(stored: StoredSamples, { bits, format }: Layout): Samples {
  if (format === FORMAT.FLOAT) return fromFloats(new Float32Array(stored.buffer));
  const signBit = 2 ** (bits - 1);
  // With no negative sample, zero is black, as it would be in an unsigned file.
  if (format === FORMAT.SIGNED && stored.some((sample) => sample >= signBit)) {
    for (let i = 0; i < stored.length; i++) stored[i] ^= signBit;
  }
  if (!(stored instanceof Uint32Array)) return stored;
  const shift = stored.some((sample) => sample > 0xffff) ? 16 : 0;
  return new Uint16Array(stored.length).map((_, i) => stored[i] >>> shift);
}
