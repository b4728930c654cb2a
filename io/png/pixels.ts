import type { Channels, Size } from "../../core/image.ts";
import { corrupt, truncated } from "../error.ts";
import { allocateSamples, rowBytes, type Samples, unpack } from "../samples.ts";
import type { Zlib } from "../zlib.ts";

export interface Layout extends Size {
  readonly bits: number;
  readonly channels: Channels;
  readonly interlaced: boolean;
}

/** The first column, first row, column step and row step of each pass. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const ONE_PASS = [[0, 0, 1, 1]];

function undoPaeth(row: Uint8Array, above: Uint8Array, step: number): void {
  for (let first = 0; first < step; first++) {
    for (let i = first, left = 0, corner = 0; i < row.length; i += step) {
      const up = above[i];
      const toLeft = Math.abs(up - corner);
      const toUp = Math.abs(left - corner);
      const toCorner = Math.abs(left + up - 2 * corner);
      row[i] = left = (row[i] + (toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner)) & 255;
      corner = up;
    }
  }
}

/** Undoes a row's filter in place. `step` is the distance in bytes to the pixel on the left. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter === 1) {
    for (let i = step; i < row.length; i++) row[i] += row[i - step];
  } else if (filter === 2) {
    for (let i = 0; i < row.length; i++) row[i] += above[i];
  } else if (filter === 3) {
    for (let i = 0; i < row.length; i++) row[i] += ((i < step ? 0 : row[i - step]) + above[i]) >> 1;
  } else if (filter === 4) {
    undoPaeth(row, above, step);
  } else if (filter !== 0) {
    throw corrupt(`a row has filter ${filter}, not 0 to 4`);
  }
}

/** Expands, unfilters and de-interlaces the image data. */
export function readSamples(stream: Uint8Array, layout: Layout, zlib: Zlib): Samples {
  const { width, height, bits, channels, interlaced } = layout;
  const passes = (interlaced ? ADAM7 : ONE_PASS)
    .map(([left, top, stepX, stepY]) => {
      const count = Math.ceil((width - left) / stepX) * channels;
      return { left, top, stepX, stepY, count, pitch: rowBytes(count, bits), rows: Math.ceil((height - top) / stepY) };
    })
    .filter(({ count }) => count > 0);
  const length = passes.reduce((sum, { pitch, rows }) => sum + (pitch + 1) * rows, 0);
  const data = zlib.inflate(stream, length);
  if (data.length < length) throw truncated();

  const samples = allocateSamples(width * height * channels, bits);
  let at = 0;
  for (const { left, top, stepX, stepY, count, pitch } of passes) {
    const sparse = allocateSamples(count, bits);
    let above: Uint8Array = new Uint8Array(pitch);
    for (let y = top; y < height; y += stepY, at += pitch + 1) {
      const row = data.subarray(at + 1, at + 1 + pitch);
      unfilter(data[at], row, above, rowBytes(channels, bits));
      above = row;
      const start = (y * width + left) * channels;
      unpack(row, stepX === 1 ? samples.subarray(start, start + count) : sparse, bits);
      if (stepX === 1) continue;
      for (let from = 0, to = start; from < count; to += stepX * channels) {
        for (let channel = 0; channel < channels; channel++) samples[to + channel] = sparse[from++];
      }
    }
  }
  return samples;
}
