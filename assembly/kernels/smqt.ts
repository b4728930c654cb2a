// SMQT through a histogram. Every set is a range of gray values, so running totals give its mean without the pixels.

/** How many pixels have each value, as u32. */
export const HISTOGRAM = memory.data(256 * 4, 16);
/** The count and the sum of the pixels under each value, as two f64: sums pass 32 bits in a large image. */
const TOTALS = memory.data(257 * 16, 16);
/** Where each code's range of values starts, as u32. */
const BOUNDS = memory.data(257 * 4, 16);
/** The code of each value, with room for a vector store at the last one. */
const TABLE = memory.data(256 + 16, 16);

/** Fills the table from the histogram, with codes shifted up by `shift` bits. */
export function buildCodeTable(levels: i32, shift: i32): void {
  let running = f64x2.splat(0);
  let weights = f64x2(1, 0);
  for (let value: usize = 0; value < 256; value++) {
    running = f64x2.add(
      running,
      f64x2.mul(weights, f64x2.convert_low_i32x4_s(v128.load32_splat(HISTOGRAM + 4 * value))),
    );
    v128.store(TOTALS + 16 * value, running, 16);
    weights = f64x2.add(weights, f64x2(0, 1));
  }

  const end: usize = 4 << levels;
  store<u32>(BOUNDS, 0);
  store<u32>(BOUNDS + end, 256);
  for (let span = end; span > 4; span >>= 1) {
    for (let at = BOUNDS; at < BOUNDS + end; at += span) {
      const low = load<u32>(at);
      const set = f64x2.sub(v128.load(TOTALS + 16 * load<u32>(at + span)), v128.load(TOTALS + 16 * low));
      const count = f64x2.extract_lane(set, 0);
      // value * count > sum holds from floor(sum / count) + 1 on.
      store<u32>(at + (span >> 1), count > 0 ? <i32>(f64x2.extract_lane(set, 1) / count) + 1 : low);
    }
  }

  // Each fill runs on past its range, and the next one writes over that.
  for (let code: usize = 0; code < <usize>(1 << levels); code++) {
    const codes = i8x16.splat(<i8>(code << shift));
    let value = load<u32>(BOUNDS + 4 * code);
    do v128.store(TABLE + value, codes);
    while ((value += 16) < load<u32>(BOUNDS + 4 * code, 4));
  }
}

/** The table's entries for the values in one run of 64. A swizzle gives 0 for a value outside its 16. */
// @inline
function lookUpQuarter(values: v128, table: usize, sixteen: v128): v128 {
  const second = i8x16.sub(values, sixteen);
  const third = i8x16.sub(second, sixteen);
  return v128.or(
    v128.or(i8x16.swizzle(v128.load(table), values), i8x16.swizzle(v128.load(table, 16), second)),
    v128.or(i8x16.swizzle(v128.load(table, 32), third), i8x16.swizzle(v128.load(table, 48), i8x16.sub(third, sixteen))),
  );
}

/** The codes of 16 pixels. */
// @inline
export function lookUp(values: v128): v128 {
  const sixteen = i8x16.splat(16);
  const quarter = i8x16.splat(64);
  const second = i8x16.sub(values, quarter);
  const third = i8x16.sub(second, quarter);
  return v128.or(
    v128.or(lookUpQuarter(values, TABLE, sixteen), lookUpQuarter(second, TABLE + 64, sixteen)),
    v128.or(lookUpQuarter(third, TABLE + 128, sixteen), lookUpQuarter(i8x16.sub(third, quarter), TABLE + 192, sixteen)),
  );
}

/** Adds `change` to the histogram for each of `count` pixels, `step` bytes apart. */
export function tally(pixels: usize, count: i32, step: usize, change: i32): void {
  for (let i = 0; i < count; i++, pixels += step) {
    const bin = HISTOGRAM + 4 * <usize>load<u8>(pixels);
    store<i32>(bin, load<i32>(bin) + change);
  }
}

/** The codes of a whole image, shifted up to fill 8 bits. */
export function smqt(pixels: usize, count: i32, levels: i32, codes: usize): void {
  memory.fill(HISTOGRAM, 0, 256 * 4);
  tally(pixels, count, 1, 1);
  buildCodeTable(levels, 8 - levels);
  for (let i: usize = 0; i < <usize>count; i += 16) v128.store(codes + i, lookUp(v128.load(pixels + i)));
}
