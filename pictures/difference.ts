import { checkSize, type Image, type Size } from "../core/image.ts";
import { sideBySide } from "./canvas.ts";
import { mapPicture } from "./colour_map.ts";

/** The least and greatest finite values among `count`. */
function rangeOf(count: number, valueAt: (index: number) => number): { low: number; high: number } {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < count; i++) {
    const value = valueAt(i);
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? { low, high } : { low: 0, high: 0 };
}

/**
 * Expected, actual and their absolute difference side by side, each with a legend. Where a cell has several interleaved
 * values, the one that differs most is shown. NaN is white.
 */
export function differencePicture(expected: ArrayLike<number>, actual: ArrayLike<number>, size: Size): Image {
  checkSize(size, "picture");
  const { width, height } = size;
  const cells = width * height;
  const depth = expected.length / cells;
  if (!Number.isInteger(depth) || depth === 0 || actual.length !== expected.length) {
    throw new RangeError(
      `Both arrays must have the same multiple of ${width}x${height} values, but have ${expected.length} and ${actual.length}`,
    );
  }
  const error = (i: number): number => Math.abs(actual[i] - expected[i]);
  const worst = (cell: number): number => {
    let found = cell * depth;
    for (let i = found + 1; i < (cell + 1) * depth; i++)
      if (error(i) > error(found) || Number.isNaN(error(i))) found = i;
    return found;
  };
  const values = rangeOf(expected.length, (i) => expected[i]);
  const panel = (range: typeof values, valueOf: (index: number) => number): Image =>
    mapPicture({ width, height, ...range, valueAt: (cell) => valueOf(worst(cell)) }, size, 3);
  return sideBySide([
    panel(values, (i) => expected[i]),
    panel(values, (i) => actual[i]),
    panel({ low: 0, high: rangeOf(expected.length, error).high }, error),
  ]);
}
