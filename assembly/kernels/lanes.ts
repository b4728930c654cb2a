// Small helpers on the lanes of a vector.

export function sumI32(v: v128): i32 {
  const pairs = i32x4.add(v, i32x4.shuffle(v, v, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.add(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

export function sumU16(v: v128): i32 {
  return sumI32(i32x4.extadd_pairwise_i16x8_u(v));
}

export function sumF32(v: v128): f32 {
  const pairs = f32x4.add(v, f32x4.shuffle(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The greatest lane, in every lane. */
export function spreadMaxI32(v: v128): v128 {
  const pairs = i32x4.max_s(v, i32x4.shuffle(v, v, 2, 3, 0, 1));
  return i32x4.max_s(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

/** The natural logarithm of four positive, normal numbers, to about a unit in the last place. */
export function logarithms(x: v128): v128 {
  // x = m 2^e with m within a factor of sqrt(2) of 1, and log m = 2 atanh((m - 1) / (m + 1)).
  const exponent = i32x4.shr_s(i32x4.sub(x, f32x4.splat(<f32>Math.SQRT1_2)), 23);
  const m = i32x4.sub(x, i32x4.shl(exponent, 23));
  const s = f32x4.div(f32x4.sub(m, f32x4.splat(1)), f32x4.add(m, f32x4.splat(1)));
  const s2 = f32x4.mul(s, s);
  let series = f32x4.add(f32x4.splat(2.0 / 5), f32x4.mul(s2, f32x4.splat(2.0 / 7)));
  series = f32x4.add(f32x4.splat(2.0 / 3), f32x4.mul(s2, series));
  series = f32x4.add(f32x4.splat(2), f32x4.mul(s2, series));
  return f32x4.add(f32x4.mul(s, series), f32x4.mul(f32x4.convert_i32x4_s(exponent), f32x4.splat(<f32>Math.LN2)));
}

const PIN = memory.data(16, 16);

/** Passes a vector through memory. V8 would otherwise work it out again in each turn of the loop that uses it. */
// @inline
export function pinned(v: v128): v128 {
  v128.store(PIN, v);
  return v128.load(PIN);
}

/** A table's bytes for the 16 values at `values`. Filling lanes one by one beats the 16 swizzles that 256 entries need. */
// @inline
export function lookUp(table: usize, values: usize): v128 {
  let bytes = v128.load32_zero(table + load<u8>(values));
  bytes = v128.load8_lane(table + load<u8>(values, 1), bytes, 1);
  bytes = v128.load8_lane(table + load<u8>(values, 2), bytes, 2);
  bytes = v128.load8_lane(table + load<u8>(values, 3), bytes, 3);
  bytes = v128.load8_lane(table + load<u8>(values, 4), bytes, 4);
  bytes = v128.load8_lane(table + load<u8>(values, 5), bytes, 5);
  bytes = v128.load8_lane(table + load<u8>(values, 6), bytes, 6);
  bytes = v128.load8_lane(table + load<u8>(values, 7), bytes, 7);
  bytes = v128.load8_lane(table + load<u8>(values, 8), bytes, 8);
  bytes = v128.load8_lane(table + load<u8>(values, 9), bytes, 9);
  bytes = v128.load8_lane(table + load<u8>(values, 10), bytes, 10);
  bytes = v128.load8_lane(table + load<u8>(values, 11), bytes, 11);
  bytes = v128.load8_lane(table + load<u8>(values, 12), bytes, 12);
  bytes = v128.load8_lane(table + load<u8>(values, 13), bytes, 13);
  bytes = v128.load8_lane(table + load<u8>(values, 14), bytes, 14);
  bytes = v128.load8_lane(table + load<u8>(values, 15), bytes, 15);
  return bytes;
}
