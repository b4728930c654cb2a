// The first pass of resize: blends source rows into one row of 16-bit values, with 8 bits after the point.
// Each function may read one row too many, with a weight of zero, and a vector too far.
import { zipHigh, zipLow } from "./shuffles";

/** Added to every blended value: minus 32768 makes it signed for `dot`, and plus 128 is the last rounding's half. */
export const BIAS = 128 - 32768;

/** Vectors that V8 would otherwise rebuild at each use. */
const BIASES = memory.data<i16>([<i16>BIAS, 128, -32768], 16);
/** For 2 and for 4 channels: the alpha bytes, then the alpha of each of the low and of the high 8 values. */
// prettier-ignore
const ALPHA_MASKS = memory.data<i8>([
  0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1,
  1, -1, 1, -1, 3, -1, 3, -1, 5, -1, 5, -1, 7, -1, 7, -1,
  9, -1, 9, -1, 11, -1, 11, -1, 13, -1, 13, -1, 15, -1, 15, -1,
  0, 0, 0, -1, 0, 0, 0, -1, 0, 0, 0, -1, 0, 0, 0, -1,
  3, -1, 3, -1, 3, -1, 3, -1, 7, -1, 7, -1, 7, -1, 7, -1,
  11, -1, 11, -1, 11, -1, 11, -1, 15, -1, 15, -1, 15, -1, 15, -1,
], 16);

let pitch: usize = 0;
let pairs = 0;
let line: usize = 0;
let alphaMasks: usize = 0;

/** Sets the bytes in a source row, the channels, the pairs of taps, and the bytes in a line of the rows' table. */
export function chooseRowTaps(rowBytes: usize, channels: i32, tapPairs: i32, lineBytes: usize): void {
  pitch = rowBytes;
  pairs = tapPairs;
  line = lineBytes;
  alphaMasks = ALPHA_MASKS + (channels == 4 ? 48 : 0);
}

/** Whether every pixel of a row has an alpha of 255, so that weighting would change nothing. */
export function isOpaqueRow(pixels: usize): bool {
  const end = pixels + pitch;
  const alphas = v128.load(alphaMasks);
  for (; pixels + 64 <= end; pixels += 64) {
    const low = v128.and(v128.load(pixels), v128.load(pixels, 16));
    const high = v128.and(v128.load(pixels, 32), v128.load(pixels, 48));
    if (v128.any_true(v128.andnot(alphas, v128.and(low, high)))) return false;
  }
  // What lies past the row's end can only make it seem transparent, which is slower but gives the same result.
  for (; pixels < end; pixels += 16) if (v128.any_true(v128.andnot(alphas, v128.load(pixels)))) return false;
  return true;
}

/** Two rows with weights of 8 bits, whose blend is exact in 16. */
export function blendRowsCoarsely(source: usize, weights: usize, row: usize): void {
  const upper = i16x8.shr_u(v128.load16_splat(weights), 6);
  const lower = i16x8.shr_u(v128.load16_splat(weights, 2), 6);
  const bias = v128.load16_splat(BIASES);
  let below = source + pitch;
  for (const end = below; source < end; source += 32, below += 32, row += 64) {
    v128.store(row, mix(v128.load8x8_u(source), upper, v128.load8x8_u(below), lower, bias));
    v128.store(row, mix(v128.load8x8_u(source, 8), upper, v128.load8x8_u(below, 8), lower, bias), 16);
    v128.store(row, mix(v128.load8x8_u(source, 16), upper, v128.load8x8_u(below, 16), lower, bias), 32);
    v128.store(row, mix(v128.load8x8_u(source, 24), upper, v128.load8x8_u(below, 24), lower, bias), 48);
  }
}

// @inline
function mix(a: v128, aWeight: v128, b: v128, bWeight: v128, bias: v128): v128 {
  return i16x8.add(i16x8.add(i16x8.mul(a, aWeight), bias), i16x8.mul(b, bWeight));
}

/** round(256 * value * alpha / 255) + BIAS. */
// @inline
function premultiply(values: v128, alphas: v128, half: v128, sign: v128): v128 {
  const product = i16x8.add(i16x8.mul(values, alphas), half);
  return v128.xor(i16x8.add(product, i16x8.shr_u(i16x8.add(product, i16x8.shr_u(product, 8)), 8)), sign);
}

// @inline
function blend(source: usize, weights: usize, row: usize, byAlpha: bool): void {
  const down = pitch;
  const step = line;
  const weightsEnd = weights + <usize>pairs * step;
  const shift = byAlpha ? 14 : 6;
  const start = i32x4.splat(byAlpha ? 1 << 13 : (BIAS << 6) + (1 << 5));
  const half = v128.load16_splat(BIASES, 2);
  const sign = v128.load16_splat(BIASES, 4);
  const opaque = v128.load(alphaMasks);
  const lowAlphas = v128.load(alphaMasks, 16);
  const highAlphas = v128.load(alphaMasks, 32);
  for (const end = source + down; source < end; source += 16, row += 32) {
    let sum0 = start;
    let sum1 = start;
    let sum2 = start;
    let sum3 = start;
    let at = source;
    let pair = weights;
    do {
      const below = at + down;
      let upperLow: v128, upperHigh: v128, lowerLow: v128, lowerHigh: v128;
      if (byAlpha) {
        const upper = v128.load(at);
        const lower = v128.load(below);
        // Alpha itself is weighted like a colour of 255.
        const upperValues = v128.or(upper, opaque);
        const lowerValues = v128.or(lower, opaque);
        upperLow = premultiply(i16x8.extend_low_i8x16_u(upperValues), i8x16.swizzle(upper, lowAlphas), half, sign);
        lowerLow = premultiply(i16x8.extend_low_i8x16_u(lowerValues), i8x16.swizzle(lower, lowAlphas), half, sign);
        upperHigh = premultiply(i16x8.extend_high_i8x16_u(upperValues), i8x16.swizzle(upper, highAlphas), half, sign);
        lowerHigh = premultiply(i16x8.extend_high_i8x16_u(lowerValues), i8x16.swizzle(lower, highAlphas), half, sign);
      } else {
        upperLow = v128.load8x8_u(at);
        lowerLow = v128.load8x8_u(below);
        upperHigh = v128.load8x8_u(at, 8);
        lowerHigh = v128.load8x8_u(below, 8);
      }
      const both = v128.load32_splat(pair);
      sum0 = i32x4.add(sum0, i32x4.dot_i16x8_s(zipLow(upperLow, lowerLow), both));
      sum1 = i32x4.add(sum1, i32x4.dot_i16x8_s(zipHigh(upperLow, lowerLow), both));
      sum2 = i32x4.add(sum2, i32x4.dot_i16x8_s(zipLow(upperHigh, lowerHigh), both));
      sum3 = i32x4.add(sum3, i32x4.dot_i16x8_s(zipHigh(upperHigh, lowerHigh), both));
      at = below + down;
    } while ((pair += step) < weightsEnd);
    v128.store(row, i16x8.narrow_i32x4_s(i32x4.shr_s(sum0, shift), i32x4.shr_s(sum1, shift)));
    v128.store(row, i16x8.narrow_i32x4_s(i32x4.shr_s(sum2, shift), i32x4.shr_s(sum3, shift)), 16);
  }
}

/** Any number of rows from `source` on. `weights` is the target row's place in the table's first line of weights. */
export function blendRows(source: usize, weights: usize, row: usize): void {
  blend(source, weights, row, false);
}

/** The same, with colours multiplied by their alpha. */
export function blendRowsByAlpha(source: usize, weights: usize, row: usize): void {
  blend(source, weights, row, true);
}
