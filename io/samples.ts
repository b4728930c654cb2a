import type { Size } from "../core/image.ts";

/** One number a sample, not yet scaled to 8 bits. */
export type Samples = Uint8Array | Uint16Array;

export function allocateSamples(count: number, bits: number): Samples {
  return bits > 8 ? new Uint16Array(count) : new Uint8Array(count);
}

/** The bytes in a row of `count` samples, padded to a whole byte. */
export function rowBytes(count: number, bits: number): number {
  return Math.ceil((count * bits) / 8);
}

/** Fills `target` with samples of 1 to 16 bits. Those that are not whole bytes are packed from the high bit down. */
export function unpack(source: Uint8Array, target: Samples, bits: number, littleEndian = false): void {
  const count = target.length;
  if (bits === 8) {
    target.set(source.subarray(0, count));
  } else if (bits === 16) {
    const [high, low] = littleEndian ? [1, 0] : [0, 1];
    for (let i = 0; i < count; i++) target[i] = (source[2 * i + high] << 8) | source[2 * i + low];
  } else {
    const mask = (1 << bits) - 1;
    for (let i = 0, at = 0, held = 0, buffer = 0; i < count; i++) {
      for (; held < bits; held += 8) buffer = (buffer << 8) | source[at++];
      held -= bits;
      target[i] = (buffer >> held) & mask;
    }
  }
}

/** Unpacks `height` rows of `width` samples that lie `pitch` bytes apart. */
export function unpackRows(source: Uint8Array, { width, height }: Size, bits: number, pitch: number): Samples {
  const samples = allocateSamples(width * height, bits);
  for (let y = 0; y < height; y++)
    unpack(source.subarray(y * pitch), samples.subarray(y * width, (y + 1) * width), bits);
  return samples;
}
