// The SMQT codes of one window of n by n pixels. Every pass takes four vectors a step.
import { buildCodeTable, clearHistogram, TABLE, tally } from "./code_table";
import { lookUp, pinned, sumI32, sumU16 } from "./lanes";

/** The window's pixels and then its codes, row by row. The FFT's loads run a few bytes past both ends. */
export const CODES = memory.data(64 * 64 + 16, 64);

/** The sum of the bytes of four vectors, spread over four 32-bit lanes. */
// @inline
function widenedSum(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = i16x8.add(i16x8.extadd_pairwise_i8x16_u(a), i16x8.extadd_pairwise_i8x16_u(b));
  const cd = i16x8.add(i16x8.extadd_pairwise_i8x16_u(c), i16x8.extadd_pairwise_i8x16_u(d));
  return i32x4.extadd_pairwise_i16x8_s(i16x8.add(ab, cd));
}

/** Vector `index` of the rows that start at `pixels`. */
// @inline
function vectorOf(n: i32, pixels: usize, pitch: usize, index: i32): v128 {
  return v128.load(pixels + <usize>((index * 16) / n) * pitch + <usize>((index * 16) % n));
}

/** Copies the window to CODES, and returns its sum. */
// @inline
function gather(n: i32, pixels: usize, pitch: usize): i32 {
  let sum = i32x4.splat(0);
  for (let at = CODES; at < CODES + n * n; at += 64, pixels += pitch * <usize>(64 / n)) {
    const a = vectorOf(n, pixels, pitch, 0);
    const b = vectorOf(n, pixels, pitch, 1);
    const c = vectorOf(n, pixels, pitch, 2);
    const d = vectorOf(n, pixels, pitch, 3);
    v128.store(at, a);
    v128.store(at, b, 16);
    v128.store(at, c, 32);
    v128.store(at, d, 48);
    sum = i32x4.add(sum, widenedSum(a, b, c, d));
  }
  return sumI32(sum);
}

/** Splits both halves at their own means, given the window's sum. Returns the sum of the codes. */
// @inline
function splitTwice(area: i32, sum: i32): i32 {
  const mean = sum / area;
  const threshold = pinned(i8x16.splat(<i8>mean));
  const zero = i8x16.splat(0);
  let excess = zero;
  let lows = zero;
  for (let at = CODES; at < CODES + area; at += 64) {
    const a = i8x16.sub_sat_u(v128.load(at), threshold);
    const b = i8x16.sub_sat_u(v128.load(at, 16), threshold);
    const c = i8x16.sub_sat_u(v128.load(at, 32), threshold);
    const d = i8x16.sub_sat_u(v128.load(at, 48), threshold);
    excess = i32x4.add(excess, widenedSum(a, b, c, d));
    const minusLows = i8x16.add(
      i8x16.add(i8x16.eq(a, zero), i8x16.eq(b, zero)),
      i8x16.add(i8x16.eq(c, zero), i8x16.eq(d, zero)),
    );
    lows = i16x8.sub(lows, i16x8.extadd_pairwise_i8x16_s(minusLows));
  }
  const lowCount = sumU16(lows);
  if (lowCount == area) return 0;
  const highSum = sumI32(excess) + mean * (area - lowCount);
  return countThresholds(area, (sum - highSum) / lowCount, mean, highSum / (area - lowCount));
}

/** Replaces one vector by how many of the thresholds each pixel is above. Only signed bytes compare in one instruction. */
// @inline
function recode(at: usize, signBit: v128, first: v128, second: v128, third: v128): v128 {
  const pixels = v128.xor(v128.load(at), signBit);
  const minusCodes = i8x16.add(
    i8x16.add(i8x16.gt_s(pixels, first), i8x16.gt_s(pixels, second)),
    i8x16.gt_s(pixels, third),
  );
  const codes = i8x16.abs(minusCodes);
  v128.store(at, codes);
  return codes;
}

/** Replaces each pixel by how many of three thresholds it is above. Returns the sum of those codes. */
// @inline
function countThresholds(area: i32, low: i32, middle: i32, high: i32): i32 {
  const signBit = pinned(i8x16.splat(-128));
  const first = pinned(i8x16.splat(<i8>(low - 128)));
  const second = pinned(i8x16.splat(<i8>(middle - 128)));
  const third = pinned(i8x16.splat(<i8>(high - 128)));
  let sum = i16x8.splat(0);
  for (let at = CODES; at < CODES + area; at += 64) {
    const ab = i8x16.add(recode(at, signBit, first, second, third), recode(at + 16, signBit, first, second, third));
    const cd = i8x16.add(
      recode(at + 32, signBit, first, second, third),
      recode(at + 48, signBit, first, second, third),
    );
    sum = i16x8.add(sum, i16x8.extadd_pairwise_i8x16_u(i8x16.add(ab, cd)));
  }
  return sumU16(sum);
}

/** Past two levels a histogram is cheaper than comparing. It slides along with the windows where they overlap enough. */
// @inline
function splitByHistogram(n: i32, pixels: usize, pitch: usize, moved: i32, levels: i32): i32 {
  if (2 * moved >= n) {
    clearHistogram();
    // Four pixels far apart, since equal neighbours would wait for each other's count.
    for (let at: usize = 0; at < <usize>((n * n) / 4); at++) {
      tally(load<u8>(at, CODES), 1);
      tally(load<u8>(at + (n * n) / 4, CODES), 1);
      tally(load<u8>(at + (n * n) / 2, CODES), 1);
      tally(load<u8>(at + (3 * n * n) / 4, CODES), 1);
    }
  } else {
    for (let x = -moved; x < 0; x++) {
      for (let y = 0, at = pixels + x; y < n; y++, at += pitch) {
        tally(load<u8>(at), -1);
        tally(load<u8>(at + n), 1);
      }
    }
  }
  buildCodeTable(levels);
  let sum = i32x4.splat(0);
  for (let at = CODES; at < CODES + n * n; at += 16) {
    const codes = lookUp(TABLE, at);
    v128.store(at, codes);
    sum = i32x4.add(sum, i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(codes)));
  }
  return sumI32(sum);
}

/**
 * Fills CODES for the window at `pixels`, which lies `moved` pixels to the right of the last one.
 * Returns the sum of the codes. If that is 0, the window is flat and CODES is not set.
 */
// @inline
export function windowCodes(n: i32, pixels: usize, pitch: usize, moved: i32, levels: i32): i32 {
  const sum = gather(n, pixels, pitch);
  if (levels == 0) return sum;
  if (levels == 1) return countThresholds(n * n, sum / (n * n), 255, 255);
  if (levels == 2) return splitTwice(n * n, sum);
  return splitByHistogram(n, pixels, pitch, moved, levels);
}
