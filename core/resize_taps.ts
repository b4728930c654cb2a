// Which source pixels each target pixel blends, and by how much. The kernels know nothing else of the three modes.

/** The weights of a target pixel are whole numbers that sum to exactly 2 ** WEIGHT_BITS. */
export const WEIGHT_BITS = 14;
const ONE = 2 ** WEIGHT_BITS;
/** The two-tap filters keep OpenCV's 8 bits of weight, so their weights are multiples of this. */
export const COARSE_STEP = ONE / 256;
/** Tables are padded to this many entries, so that kernels need no remainder loop. */
const PADDING = 16;
/** A table takes at most 1 MiB. */
const MAX_CACHED_TABLES = 16;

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

interface Footprint {
  readonly first: number;
  readonly weights: readonly number[];
}

/** Pillow's BILINEAR: a triangle as wide as two pixels of the coarser image, cut at the edges. */
function triangle(i: number, source: number, target: number): Footprint {
  const centre = ((i + 0.5) * source) / target - 0.5;
  const radius = Math.max(source / target, 1);
  const first = Math.max(Math.floor(centre - radius) + 1, 0);
  const end = Math.min(Math.ceil(centre + radius), source);
  const totals = [0];
  for (let at = first; at < end; at++) totals.push(totals[at - first] + radius - Math.abs(at - centre));
  // Rounding the running total, not each weight, keeps the sum exact and spreads the error evenly.
  const rounded = totals.map((total) => Math.round((total / totals[end - first]) * ONE));
  return { first, weights: rounded.slice(1).map((total, tap) => total - rounded[tap]) };
}

function twoTaps(position: number, source: number): Footprint {
  const clamped = Math.max(0, Math.min(position, source - 1));
  const first = Math.floor(clamped);
  const exact = (clamped - first) * 256;
  // Half to even, as OpenCV rounds.
  const second = COARSE_STEP * (exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact));
  return { first, weights: second === 0 ? [ONE] : [ONE - second, second] };
}

const FILTERS: Record<Filter, typeof triangle> = {
  triangle,
  // OpenCV's order of operations: the exact fraction would round otherwise for a tenth of all sizes.
  center: (i, source, target) => twoTaps((1 / (target / source)) * (i + 0.5) - 0.5, source),
  corner: (i, source, target) => twoTaps((i * source) / target, source),
};

function computeTaps(source: number, target: number, filter: Filter): Taps {
  const footprints = Array.from({ length: target }, (_, i) => FILTERS[filter](i, source, target));
  const span = footprints.reduce((most, { weights }) => Math.max(most, weights.length), 0);
  const taps = emptyTaps(target, span);
  footprints.forEach(({ first, weights }, i) => {
    const start = (taps.table[i] = Math.min(first, source - span));
    weights.forEach((weight, k) => {
      const tap = first - start + k;
      taps.table[(1 + (tap >> 1)) * taps.stride + i] |= weight << (16 * (tap & 1));
    });
  });
  return taps;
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
export function sliceTaps(taps: Taps, { first, end }: Range, dropped = 0): Taps {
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
