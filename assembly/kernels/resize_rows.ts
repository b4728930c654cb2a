// The first pass of resize: blends source rows into one row of 16-bit values, with 8 bits after the point.
// Each function may read one row too many, with a weight of zero, and a vector too far.
import { zipHigh, zipLow } from "./shuffles";

/** Added to every blended value: minus 32768 makes it signed for `dot`, and plus 128 is the last rounding's half. */
export const BIAS = 128 - 32768;

/** Constants that V8 would otherwise rebuild at each use. */
const WORDS = memory.data<i16>([<i16>BIAS, 255, -32768]);
/** For 2 and for 4 channels: 255 in each alpha byte, then the swizzle that puts a pixel's alpha in its 16-bit lanes. */
// prettier-ignore
const ALPHA_MASKS = memory.data<i8>([
  0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1,
  1, -1, 3, -1, 5, -1, 7, -1, 9, -1, 11, -1, 13, -1, 15, -1,
  0, 0, 0, -1, 0, 0, 0, -1, 0, 0, 0, -1, 0, 0, 0, -1,
  3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1,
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
  alphaMasks = ALPHA_MASKS + (channels == 4 ? 32 : 0);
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
  const bias = v128.load16_splat(WORDS);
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

/** (sums - 64) / (64 * 255), rounded down. Products with alpha count in 255ths, and the result in 256ths. */
// @inline
function by255ths(sums: v128): v128 {
  const n = i32x4.shr_u(sums, 6);
  return i32x4.shr_u(i32x4.add(n, i32x4.shr_u(i32x4.add(n, i32x4.shr_u(n, 8)), 8)), 8);
}

// @inline
function blend(source: usize, weights: usize, row: usize, byAlpha: bool): void {
  const down = pitch;
  const step = line;
  const weightsEnd = weights + <usize>pairs * step;
  // Each start has the half that rounds. By alpha, it also undoes `sign` and has the 64 that `by255ths` takes.
  const start = i32x4.splat(byAlpha ? 255 * 32 + (32768 << 14) + 64 : 32 + (BIAS << 6));
  const lowBytes = v128.load16_splat(WORDS, 2);
  const sign = v128.load16_splat(WORDS, 4);
  const opaque = i16x8.shr_u(v128.load(alphaMasks), 8);
  const spread = v128.load(alphaMasks, 16);
  for (const end = source + down; source < end; source += 16, row += 32) {
    let sum0 = start;
    let sum1 = start;
    let sum2 = start;
    let sum3 = start;
    let at = source;
    let pair = weights;
    do {
      const below = at + down;
      // Two halves of each row's 16 values: the even and the odd ones by alpha, else the first and the last.
      let upperA: v128, upperB: v128, lowerA: v128, lowerB: v128;
      if (byAlpha) {
        const upper = v128.load(at);
        const lower = v128.load(below);
        const upperAlphas = i8x16.swizzle(upper, spread);
        const lowerAlphas = i8x16.swizzle(lower, spread);
        upperA = v128.xor(i16x8.mul(v128.and(upper, lowBytes), upperAlphas), sign);
        lowerA = v128.xor(i16x8.mul(v128.and(lower, lowBytes), lowerAlphas), sign);
        // Alpha itself is weighted like a colour of 255.
        upperB = v128.xor(i16x8.mul(v128.or(i16x8.shr_u(upper, 8), opaque), upperAlphas), sign);
        lowerB = v128.xor(i16x8.mul(v128.or(i16x8.shr_u(lower, 8), opaque), lowerAlphas), sign);
      } else {
        upperA = v128.load8x8_u(at);
        lowerA = v128.load8x8_u(below);
        upperB = v128.load8x8_u(at, 8);
        lowerB = v128.load8x8_u(below, 8);
      }
      const both = v128.load32_splat(pair);
      sum0 = i32x4.add(sum0, i32x4.dot_i16x8_s(zipLow(upperA, lowerA), both));
      sum1 = i32x4.add(sum1, i32x4.dot_i16x8_s(zipHigh(upperA, lowerA), both));
      sum2 = i32x4.add(sum2, i32x4.dot_i16x8_s(zipLow(upperB, lowerB), both));
      sum3 = i32x4.add(sum3, i32x4.dot_i16x8_s(zipHigh(upperB, lowerB), both));
      at = below + down;
    } while ((pair += step) < weightsEnd);
    if (byAlpha) {
      const bias = v128.load16_splat(WORDS);
      const evens = i16x8.add(i16x8.narrow_i32x4_u(by255ths(sum0), by255ths(sum1)), bias);
      const odds = i16x8.add(i16x8.narrow_i32x4_u(by255ths(sum2), by255ths(sum3)), bias);
      v128.store(row, zipLow(evens, odds));
      v128.store(row, zipHigh(evens, odds), 16);
    } else {
      v128.store(row, i16x8.narrow_i32x4_s(i32x4.shr_s(sum0, 6), i32x4.shr_s(sum1, 6)));
      v128.store(row, i16x8.narrow_i32x4_s(i32x4.shr_s(sum2, 6), i32x4.shr_s(sum3, 6)), 16);
    }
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
