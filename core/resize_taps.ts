// Which source pixels each target pixel blends, and by how much. The kernels know nothing else of the three modes.

/** The weights of a target pixel are whole numbers that sum to exactly 2 ** WEIGHT_BITS. */
export const WEIGHT_BITS = 14;
const ONE = 2 ** WEIGHT_BITS;
/** The two-tap filters keep OpenCV's 8 bits of weight, so their weights are multiples of this. */
export const COARSE_STEP = ONE / 256;
/** Tables are padded to this many entries, so that kernels need no remainder loop. */
const PADDING = 16;
/** Enough for the scales of a few sensors. A table takes a few KiB, and at most 1 MiB. */
const MAX_CACHED_TABLES = 64;

/** `triangle` widens when shrinking. The others have two taps, and align pixel centres or top left corners. */
export type Filter = "triangle" | "center" | "corner";

/** The taps along one axis. */
export interface Taps {
  /** Target pixels. */
  readonly count: number;
  /** Consecutive source pixels that each of them blends. All lie inside the source. */
  readonly span: number;
  /** The length of a line of `table`: `count`, padded. */
  readonly stride: number;
  /** A line of first source pixels, then for each two taps a line with their weights in the low and the high half. */
  readonly table: Int32Array;
}

/** The weight of target pixel `i` for its tap `tap`, which is source pixel `table[i] + tap`. */
export function weightOf({ table, stride }: Taps, i: number, tap: number): number {
  return (table[(1 + (tap >> 1)) * stride + i] >> (16 * (tap & 1))) & 0xffff;
}

function emptyTaps(count: number, span: number): Taps {
  const stride = Math.ceil(count / PADDING) * PADDING;
  return { count, span, stride, table: new Int32Array(stride * (1 + Math.ceil(span / 2))) };
}

function setWeight({ table, stride }: Taps, i: number, tap: number, weight: number): void {
  table[(1 + (tap >> 1)) * stride + i] |= weight << (16 * (tap & 1));
}

/** Pillow's BILINEAR: a triangle as wide as two pixels of the coarser image, cut at the edges. */
function triangleTaps(source: number, target: number): Taps {
  const radius = Math.max(source / target, 1);
  const centreOf = (i: number): number => ((i + 0.5) * source) / target - 0.5;
  const firstOf = (centre: number): number => Math.max(Math.floor(centre - radius) + 1, 0);
  const endOf = (centre: number): number => Math.min(Math.ceil(centre + radius), source);
  let span = 0;
  for (let i = 0; i < target; i++) span = Math.max(span, endOf(centreOf(i)) - firstOf(centreOf(i)));

  const taps = emptyTaps(target, span);
  for (let i = 0; i < target; i++) {
    const centre = centreOf(i);
    const first = firstOf(centre);
    const end = endOf(centre);
    const start = (taps.table[i] = Math.min(first, source - span));
    let sum = 0;
    for (let at = first; at < end; at++) sum = sum + radius - Math.abs(at - centre);
    // Rounding the running total, not each weight, keeps the sum exact and spreads the error evenly.
    for (let at = first, total = 0, given = 0; at < end; at++) {
      total = total + radius - Math.abs(at - centre);
      const due = Math.floor((total / sum) * ONE + 0.5);
      setWeight(taps, i, at - start, due - given);
      given = due;
    }
  }
  return taps;
}

function twoTaps(source: number, target: number, positionOf: (i: number) => number): Taps {
  const taps = emptyTaps(target, 2);
  let span = 1;
  for (let i = 0; i < target; i++) {
    const position = Math.max(0, Math.min(positionOf(i), source - 1));
    const first = Math.floor(position);
    const exact = (position - first) * 256;
    const nearest = Math.floor(exact + 0.5);
    // Half to even, as OpenCV rounds.
    const second = COARSE_STEP * (nearest - exact === 0.5 ? nearest & ~1 : nearest);
    if (second > 0) span = 2;
    taps.table[i] = first;
    setWeight(taps, i, 0, ONE - second);
    setWeight(taps, i, 1, second);
  }
  // The last source pixel has no neighbour, so it becomes the second tap.
  for (let i = target - 1; span === 2 && taps.table[i] === source - 1; i--) {
    taps.table[i]--;
    taps.table[taps.stride + i] <<= 16;
  }
  return { ...taps, span };
}

function computeTaps(source: number, target: number, filter: Filter): Taps {
  if (filter === "triangle") return triangleTaps(source, target);
  if (filter === "corner") return twoTaps(source, target, (i) => (i * source) / target);
  // OpenCV's order of operations: the exact fraction would round otherwise for a tenth of all sizes.
  const scale = 1 / (target / source);
  return twoTaps(source, target, (i) => scale * (i + 0.5) - 0.5);
}

const cache = new Map<string, Taps>();

/** The taps that take `source` pixels to `target`. The result is shared, and must not be changed. */
export function tapsFor(source: number, target: number, filter: Filter): Taps {
  const key = `${source} ${target} ${filter}`;
  const taps = cache.get(key) ?? computeTaps(source, target, filter);
  // A map keeps its order of insertion, so the first key is the one longest unused.
  cache.delete(key);
  cache.set(key, taps);
  if (cache.size > MAX_CACHED_TABLES) cache.delete(cache.keys().next().value!);
  return taps;
}

/** Pixels `first` up to `end` along an axis. */
export interface Range {
  readonly first: number;
  readonly end: number;
}

/** The taps of some of the target pixels, for a source that has lost its first `dropped` pixels. */
export function sliceTaps(taps: Taps, { first, end }: Range, dropped: number): Taps {
  const slice = emptyTaps(end - first, taps.span);
  for (let from = 0, to = 0; from < taps.table.length; from += taps.stride, to += slice.stride) {
    slice.table.set(taps.table.subarray(from + first, from + end), to);
  }
  for (let i = 0; i < slice.count; i++) slice.table[i] -= dropped;
  return slice;
}

/** The source pixels from the first to the last that some target pixels blend. */
export function reachOf({ table, span }: Taps, { first, end }: Range): Range {
  return { first: table[first], end: table[end - 1] + span };
}

/** The runs of source pixels that `taps` touches, and the taps for a source of just those runs, joined. */
export function packTaps(taps: Taps): { readonly runs: readonly Range[]; readonly packed: Taps } {
  const packed = { ...taps, table: taps.table.slice() };
  const runs = [{ first: 0, end: 0 }];
  for (let i = 0, skipped = 0; i < taps.count; i++) {
    const first = taps.table[i];
    const gap = first - runs[runs.length - 1].end;
    if (gap > 0) {
      skipped += gap;
      runs.push({ first, end: first });
    }
    runs[runs.length - 1].end = first + taps.span;
    packed.table[i] -= skipped;
  }
  return { runs: runs.filter(({ first, end }) => end > first), packed };
}
