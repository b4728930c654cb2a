// Connected regions of cells, and which of them are fingers.
import type { Flow } from "./flow.ts";

/** A finger has at least this many cells with this much support. Blurred noise does not. */
const MIN_SEEDS = 4;
const SEED_SUPPORT = 0.42;
/**
 * The mean cosine of four times the direction. Past this, a region is level or upright throughout, within about four
 * degrees: lines of text or rulings. No finger is, but a test pattern may be, and its wave is purer than theirs.
 */
const MAX_UPRIGHTNESS = 0.96;
const PURE_CLARITY = 0.86;
/** A region with less than both these shares of the largest finger's area and support is a smudge or a label. */
const SCRAP_AREA = 0.2;
const SCRAP_SUPPORT = 0.7;

export interface Region {
  readonly cells: Int32Array;
  readonly touchesEdge: boolean;
}

/** The regions of a grid of zeros and ones that have `value`. */
export function regionsOf(flags: Uint8Array, width: number, value: number): Region[] {
  const regions: Region[] = [];
  const unseen = flags.slice();
  const queue = new Int32Array(flags.length);
  let count = 0;
  for (let start = unseen.indexOf(value); start >= 0; start = unseen.indexOf(value, start)) {
    const first = count;
    let touchesEdge = false;
    unseen[(queue[count++] = start)] ^= 1;
    for (let next = first; next < count; next++) {
      const i = queue[next];
      const x = i % width;
      if (x > 0 && unseen[i - 1] === value) unseen[(queue[count++] = i - 1)] ^= 1;
      if (x < width - 1 && unseen[i + 1] === value) unseen[(queue[count++] = i + 1)] ^= 1;
      if (i >= width && unseen[i - width] === value) unseen[(queue[count++] = i - width)] ^= 1;
      if (i + width < flags.length && unseen[i + width] === value) unseen[(queue[count++] = i + width)] ^= 1;
      touchesEdge ||= x === 0 || x === width - 1 || i < width || i + width >= flags.length;
    }
    regions.push({ cells: queue.subarray(first, count), touchesEdge });
  }
  return regions;
}

/** A region's mean support, or 0 if it is not made of ridges. */
function ridgeSupport(cells: Int32Array, { cosine, sine, clarity, support }: Flow): number {
  let [seeds, uprightness, claritySum, supportSum] = [0, 0, 0, 0];
  for (let k = 0; k < cells.length; k++) {
    const i = cells[k];
    if (support[i] > SEED_SUPPORT) seeds++;
    uprightness += (cosine[i] ** 2 - sine[i] ** 2) / (cosine[i] ** 2 + sine[i] ** 2);
    claritySum += clarity[i];
    supportSum += support[i];
  }
  const isPrinted = uprightness > MAX_UPRIGHTNESS * cells.length && claritySum < PURE_CLARITY * cells.length;
  return seeds < MIN_SEEDS || isPrinted ? 0 : supportSum / cells.length;
}

/** Clears the regions of ones that are not fingers. */
export function keepFingers(flags: Uint8Array, flow: Flow, width: number): void {
  const regions = regionsOf(flags, width, 1).map(({ cells }) => ({ cells, support: ridgeSupport(cells, flow) }));
  let largest = { area: 0, support: 0 };
  for (const { cells, support } of regions) {
    if (support > 0 && cells.length > largest.area) largest = { area: cells.length, support };
  }
  for (const { cells, support } of regions) {
    const isScrap = cells.length < SCRAP_AREA * largest.area && support < SCRAP_SUPPORT * largest.support;
    if (support === 0 || isScrap) for (const i of cells) flags[i] = 0;
  }
}
