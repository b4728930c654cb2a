// A window's SMQT through its histogram. Every set is a range of gray values, so running totals give its mean.
import { pinned } from "./lanes";
import { gather } from "./shuffles";

/** How many pixels have each value, as u32. */
const HISTOGRAM = memory.data(256 * 4, 64);
/** A total holds the sum of some pixels in this many bits, and above them their count, in which 4096 wraps to 0. */
const SUM_BITS = 20;
/** The total of the pixels under each value from 0 to 256, placed so that those from 1 on are aligned. */
const TOTALS = memory.data(16 + 256 * 4, 64) + 12;
/** Where each set's range of values starts, and the total under that value. */
const STARTS = memory.data(257 * 4, 64);
const UNDER = memory.data(257 * 4, 64);
/** The code of each value, and one more for the empty sets that start past the last. */
export const TABLE = memory.data(257, 64);

export function clearHistogram(): void {
  memory.fill(HISTOGRAM, 0, 256 * 4);
}

/** Counts a pixel of this value in or out. */
// @inline
export function tally(value: usize, change: i32): void {
  const bin = value << 2;
  store<i32>(bin, load<i32>(bin, HISTOGRAM) + change, HISTOGRAM);
}

/** Fills TOTALS from the histogram. */
function addUpTotals(): void {
  const zero = i32x4.splat(0);
  const four = pinned(i32x4.splat(4));
  let weights = i32x4.add(i32x4(0, 1, 2, 3), i32x4.splat(1 << SUM_BITS));
  let before = zero;
  for (let at: usize = 0; at < 256 * 4; at += 16) {
    let totals = i32x4.mul(v128.load(at, HISTOGRAM), weights);
    totals = i32x4.add(totals, i64x2.shl(totals, 32));
    totals = i32x4.add(totals, i32x4.shuffle(zero, totals, 0, 0, 5, 5));
    v128.store(at, i32x4.add(before, totals), TOTALS + 4);
    before = i32x4.add(before, i32x4.shuffle(totals, totals, 3, 3, 3, 3));
    weights = i32x4.add(weights, four);
  }
}

// @inline
function storeInterleaved(at: usize, even: v128, odd: v128): void {
  v128.store(at, i32x4.shuffle(even, odd, 0, 4, 1, 5));
  v128.store(at, i32x4.shuffle(even, odd, 2, 6, 3, 7), 16);
}

/** Splits each set at its mean, four at a time. Going backwards lets the halves take the sets' place. */
// @inline
function splitSets(sets: i32): void {
  const one = pinned(i32x4.splat(1));
  const sumMask = pinned(i32x4.splat((1 << SUM_BITS) - 1));
  const last = pinned(i32x4.splat(256));
  store<u32>(UNDER + 4 * sets, load<u32>(TOTALS + 4 * 256));
  for (let at = (4 * sets - 1) & ~15; at >= 0; at -= 16) {
    const under = v128.load(at, UNDER);
    const total = i32x4.sub(v128.load(at, UNDER + 4), under);
    // This reads a count of 0 as 4096, which is right for a whole window, and gives an empty set a mean of 0.
    const count = i32x4.add(i32x4.shr_u(i32x4.add(total, v128.not(sumMask)), SUM_BITS), one);
    // A mean is whole or at least 1/4096 from it, so float32 gives its floor exactly.
    const mean = f32x4.div(f32x4.convert_i32x4_s(v128.and(total, sumMask)), f32x4.convert_i32x4_s(count));
    const starts = v128.load(at, STARTS);
    // value * count > sum holds from floor(mean) + 1 on. The limits are for empty sets, and for lanes past the last set.
    const middles = i32x4.min_s(i32x4.max_s(i32x4.add(i32x4.trunc_sat_f32x4_s(mean), one), starts), last);
    const underMiddles = gather(
      TOTALS + 4 * i32x4.extract_lane(middles, 0),
      TOTALS + 4 * i32x4.extract_lane(middles, 1),
      TOTALS + 4 * i32x4.extract_lane(middles, 2),
      TOTALS + 4 * i32x4.extract_lane(middles, 3),
    );
    storeInterleaved(STARTS + 2 * at, starts, middles);
    storeInterleaved(UNDER + 2 * at, under, underMiddles);
  }
}

/** The running maximum of 16 bytes. */
// @inline
function runningMax(bytes: v128): v128 {
  bytes = i8x16.max_u(bytes, i64x2.shl(bytes, 8));
  bytes = i8x16.max_u(bytes, i64x2.shl(bytes, 16));
  bytes = i8x16.max_u(bytes, i64x2.shl(bytes, 32));
  return i8x16.max_u(bytes, i8x16.swizzle(bytes, i8x16(-1, -1, -1, -1, -1, -1, -1, -1, 7, 7, 7, 7, 7, 7, 7, 7)));
}

/** Fills the table from the histogram. */
export function buildCodeTable(levels: i32): void {
  addUpTotals();
  for (let sets = 1; sets < 1 << levels; sets *= 2) splitSets(sets);
  // Each code is written at its start, where the next one replaces an empty set's, and then spread to the right.
  for (let at: usize = 0; at < 256; at += 16) v128.store(at, i8x16.splat(0), TABLE);
  for (let code = 0; code < 1 << levels; code++) store<u8>(load<u32>(4 * code, STARTS), code, TABLE);
  let before = i8x16.splat(0);
  for (let at: usize = 0; at < 256; at += 16) {
    const codes = i8x16.max_u(before, runningMax(v128.load(at, TABLE)));
    v128.store(at, codes, TABLE);
    before = i8x16.swizzle(codes, i8x16(15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15));
  }
}
