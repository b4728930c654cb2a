// The second pass of resize: blends the columns of one blended row into target pixels. It writes up to a vector too far.
import { BIAS } from "./resize_rows";
import { gather, zipLow } from "./shuffles";

/** For 2 and for 3 channels: the bytes to keep of four pixels of four. */
// prettier-ignore
const PACKINGS = memory.data<i8>([
  0, 1, 4, 5, 8, 9, 12, 13, -1, -1, -1, -1, -1, -1, -1, -1,
  0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1,
], 16);
const SIGN = memory.data<i8>([-128]);

let table: usize = 0;
let tableEnd: usize = 0;
let line: usize = 0;
let pairs = 0;

/** Sets the columns' table, the bytes in each of its lines, and the pairs of taps. */
export function chooseColumnTaps(taps: usize, count: i32, lineBytes: usize, tapPairs: i32): void {
  table = taps;
  tableEnd = taps + 4 * count;
  line = lineBytes;
  pairs = tapPairs;
}

/** Turns the table's first source pixels into their addresses in `row`, once for all rows. */
export function pointColumnTaps(row: usize, channels: i32): void {
  const base = i32x4.splat(<i32>row);
  const size = i32x4.splat(2 * channels);
  for (let at = table; at < table + line; at += 16) v128.store(at, i32x4.add(base, i32x4.mul(v128.load(at), size)));
}

/** Sixteen sums, which have 22 bits after the point and are 128 too low, as bytes. */
// @inline
function toBytes(a: v128, b: v128, c: v128, d: v128, sign: v128): v128 {
  const low = i16x8.narrow_i32x4_s(i32x4.shr_s(a, 22), i32x4.shr_s(b, 22));
  const high = i16x8.narrow_i32x4_s(i32x4.shr_s(c, 22), i32x4.shr_s(d, 22));
  return v128.xor(i8x16.narrow_i16x8_s(low, high), sign);
}

/** The sums of four gray pixels. */
// @inline
function graySums(taps: usize, step: usize, count: i32): v128 {
  let a = load<usize>(taps);
  let b = load<usize>(taps, 4);
  let c = load<usize>(taps, 8);
  let d = load<usize>(taps, 12);
  let sums = i32x4.dot_i16x8_s(gather(a, b, c, d), v128.load((taps += step)));
  for (let pair = 1; pair < count; pair++) {
    const values = gather((a += 4), (b += 4), (c += 4), (d += 4));
    sums = i32x4.add(sums, i32x4.dot_i16x8_s(values, v128.load((taps += step))));
  }
  return sums;
}

// @inline
function blendGray(target: usize, count: i32): void {
  const sign = v128.load8_splat(SIGN);
  const step = line;
  for (let taps = table, end = tableEnd; taps < end; taps += 64, target += 16) {
    const a = graySums(taps, step, count);
    const b = graySums(taps + 16, step, count);
    const c = graySums(taps + 32, step, count);
    v128.store(target, toBytes(a, b, c, graySums(taps + 48, step, count), sign));
  }
}

export function blendGrayColumns(target: usize): void {
  if (pairs == 1) blendGray(target, 1);
  else blendGray(target, pairs);
}

/** Gray at half the width with two taps, as from 1000 to 500 ppi: the pairs lie side by side and weigh the same. */
export function halveGrayColumns(target: usize): void {
  const sign = v128.load8_splat(SIGN);
  const halves = v128.load32_splat(table + line);
  const end = target + ((tableEnd - table) >> 2);
  for (let row = load<usize>(table); target < end; target += 16, row += 64) {
    const a = i32x4.dot_i16x8_s(v128.load(row), halves);
    const b = i32x4.dot_i16x8_s(v128.load(row, 16), halves);
    const c = i32x4.dot_i16x8_s(v128.load(row, 32), halves);
    v128.store(target, toBytes(a, b, c, i32x4.dot_i16x8_s(v128.load(row, 48), halves), sign));
  }
}

/** Two neighbours' share of a pixel, a channel in each lane. */
// @inline
function pairSums(at: usize, weights: v128, channels: i32): v128 {
  const next = channels == 2 ? v128.load(at, 4) : channels == 3 ? v128.load(at, 6) : v128.load(at, 8);
  return i32x4.dot_i16x8_s(zipLow(v128.load(at), next), weights);
}

/** Divides a pixel's colours by its alpha. All terms are under 2^24, so float32 gives the exact quotient. */
// @inline
function unweight(sums: v128, channels: i32): v128 {
  const values = i32x4.sub(i32x4.shr_s(sums, 14), i32x4.splat(BIAS));
  const alpha = channels == 2 ? i32x4.shuffle(values, values, 1, 1, 1, 1) : i32x4.shuffle(values, values, 3, 3, 3, 3);
  // Alpha itself is divided by that of an opaque pixel.
  const divisor = i32x4.max_s(alpha, channels == 2 ? i32x4(1, 65280, 1, 1) : i32x4(1, 1, 1, 65280));
  const dividend = i32x4.add(i32x4.sub(i32x4.shl(values, 8), values), i32x4.shr_u(divisor, 1));
  return i32x4.trunc_sat_f32x4_s(f32x4.div(f32x4.convert_i32x4_s(dividend), f32x4.convert_i32x4_s(divisor)));
}

// @inline
function blendColour(target: usize, channels: i32, count: i32, byAlpha: bool): void {
  const sign = v128.load8_splat(SIGN);
  const packing = v128.load(PACKINGS + (channels == 3 ? 16 : 0));
  const step = line;
  for (let taps = table, end = tableEnd; taps < end; taps += 16, target += 4 * channels) {
    let at0 = load<usize>(taps);
    let at1 = load<usize>(taps, 4);
    let at2 = load<usize>(taps, 8);
    let at3 = load<usize>(taps, 12);
    let weights = taps + step;
    let a = pairSums(at0, v128.load32_splat(weights), channels);
    let b = pairSums(at1, v128.load32_splat(weights, 4), channels);
    let c = pairSums(at2, v128.load32_splat(weights, 8), channels);
    let d = pairSums(at3, v128.load32_splat(weights, 12), channels);
    for (let pair = 1; pair < count; pair++) {
      weights += step;
      a = i32x4.add(a, pairSums((at0 += 4 * channels), v128.load32_splat(weights), channels));
      b = i32x4.add(b, pairSums((at1 += 4 * channels), v128.load32_splat(weights, 4), channels));
      c = i32x4.add(c, pairSums((at2 += 4 * channels), v128.load32_splat(weights, 8), channels));
      d = i32x4.add(d, pairSums((at3 += 4 * channels), v128.load32_splat(weights, 12), channels));
    }
    const bytes = byAlpha
      ? i8x16.narrow_i16x8_u(
          i16x8.narrow_i32x4_s(unweight(a, channels), unweight(b, channels)),
          i16x8.narrow_i32x4_s(unweight(c, channels), unweight(d, channels)),
        )
      : toBytes(a, b, c, d, sign);
    v128.store(target, channels == 4 ? bytes : i8x16.swizzle(bytes, packing));
  }
}

/** Two to four channels. Each branch compiles to a loop of its own. */
export function blendColourColumns(target: usize, channels: i32): void {
  if (channels == 2) blendColour(target, 2, pairs, false);
  else if (channels == 3 && pairs == 1) blendColour(target, 3, 1, false);
  else if (channels == 3) blendColour(target, 3, pairs, false);
  else if (pairs == 1) blendColour(target, 4, 1, false);
  else blendColour(target, 4, pairs, false);
}

/** Two or four channels, from a row whose colours were multiplied by their alpha. */
export function blendColumnsByAlpha(target: usize, channels: i32): void {
  if (channels == 2) blendColour(target, 2, pairs, true);
  else blendColour(target, 4, pairs, true);
}
