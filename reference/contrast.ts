// Evens out brightness and contrast, in whole numbers, so that every backend gives the same bytes.
import {
  AMPLITUDE_AREA,
  AMPLITUDE_RADIUS,
  CELL,
  CONTRAST_GAIN,
  MAX_CONTRAST,
  MEAN_RADIUS,
  MEAN_WEIGHT,
  MID_GRAY,
} from "../core/enhance/constants.ts";
import type { Image, Size } from "../core/image.ts";

/** The sum of the square around each value. The outermost rows and columns repeat. */
function boxSums(values: Int32Array, { width, height }: Size, radius: number): Int32Array {
  const columns = new Int32Array(values.length);
  const sums = new Int32Array(values.length);
  const inside = (at: number, side: number): number => Math.max(0, Math.min(at, side - 1));
  for (let y = 0; y < height; y++) {
    for (let d = -radius; d <= radius; d++) {
      for (let x = 0; x < width; x++) columns[y * width + x] += values[inside(y + d, height) * width + x];
    }
    for (let d = -radius; d <= radius; d++) {
      for (let x = 0; x < width; x++) sums[y * width + x] += columns[y * width + inside(x + d, width)];
    }
  }
  return sums;
}

/**
 * Each pixel's detail, which is its difference from the local mean, over the local amplitude of the detail. `sums` has
 * two sums for each cell: of the size of the detail, and of the gray values. The sides must be whole cells.
 */
export function contrast(image: Image): { readonly image: Image; readonly sums: Uint16Array } {
  const { width, height } = image;
  const grays = Int32Array.from(image.data);
  const detail = boxSums(grays, image, MEAN_RADIUS).map(
    (sum, i) => grays[i] - Math.round((sum * MEAN_WEIGHT) / 2 ** 15),
  );
  const sizes = detail.map(Math.abs);
  const amplitudes = boxSums(sizes, image, AMPLITUDE_RADIUS);

  const data = new Uint8Array(width * height);
  const sums = new Uint16Array((2 * width * height) / CELL ** 2);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      // One gray more than the amplitude, so that a flat patch stays flat.
      const ratio = Math.trunc((CONTRAST_GAIN * AMPLITUDE_AREA * detail[i]) / (amplitudes[i] + AMPLITUDE_AREA));
      data[i] = MID_GRAY + Math.max(-MAX_CONTRAST, Math.min(ratio, MAX_CONTRAST));
      const cell = Math.floor(y / CELL) * (width / CELL) + Math.floor(x / CELL);
      sums[2 * cell] += sizes[i];
      sums[2 * cell + 1] += grays[i];
    }
  }
  return { image: { data, width, height, channels: 1 }, sums };
}
