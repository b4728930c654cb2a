// SMQT of a whole image, through its histogram. Its sums pass the 32 bits that serve a window in `code_table.ts`.
import { lookUp, sumI32 } from "./lanes";

/** A vector of four counts for each value. Neighbours are often equal, and take turns so that none waits for another. */
const HISTOGRAM = memory.data(256 * 16, 64);
/** The code of each value. */
const TABLE = memory.data(256, 64);

// @inline
function tally(pixel: usize, turn: usize): void {
  const bin = ((<usize>load<u8>(pixel)) << 4) + 4 * turn;
  store<u32>(bin, load<u32>(bin, HISTOGRAM) + 1, HISTOGRAM);
}

/** Gives `code` to the values from `low` up to `high`, and then sets `bit` and the ones after it, for `levels` splits. */
function split(low: i32, high: i32, levels: i32, code: i32, bit: i32): void {
  if (levels == 0) return memory.fill(TABLE + low, <u8>code, high - low);
  let count: i64 = 0;
  let sum: i64 = 0;
  for (let value = low; value < high; value++) {
    const pixels = <i64>sumI32(v128.load(16 * value, HISTOGRAM));
    count += pixels;
    sum += pixels * value;
  }
  if (count == 0) return;
  // value * count > sum holds from floor(sum / count) + 1 on.
  const middle = <i32>(sum / count) + 1;
  split(low, middle, levels - 1, code, bit >> 1);
  split(middle, high, levels - 1, code | bit, bit >> 1);
}

/** Replaces the pixels by their codes, shifted up to fill 8 bits. */
export function smqt(pixels: usize, count: i32, levels: i32): void {
  const end = pixels + count;
  memory.fill(HISTOGRAM, 0, 256 * 16);
  let at = pixels;
  for (; at + 4 <= end; at += 4) {
    tally(at, 0);
    tally(at + 1, 1);
    tally(at + 2, 2);
    tally(at + 3, 3);
  }
  for (; at < end; at++) tally(at, 0);
  split(0, 256, levels, 0, 128);
  for (at = pixels; at < end; at += 16) v128.store(at, lookUp(TABLE, at));
}
