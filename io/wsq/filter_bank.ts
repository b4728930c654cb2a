import type { Filters } from "./segments.ts";

/** The inputs that one pass of the inner loops takes. The usual 9 and 7 taps need one pass each. */
export const WINDOW = 5;

/** What inputs `i + first` and the next `WINDOW - 1` add to outputs `2i` and `2i + 1`. */
export interface Pass {
  readonly first: number;
  readonly even: Float64Array;
  readonly odd: Float64Array;
}

/** One synthesis filter. */
export interface Branch {
  readonly passes: readonly Pass[];
  /** How far past either end of the input the passes read. */
  readonly margin: number;
  /** Input `k` of a signal of `length` outputs, extended by mirroring: which stored input it is, times what sign. */
  mirror(k: number, length: number): readonly [index: number, sign: number];
}

/** Cuts a filter whose taps begin at `start` into passes. Input `k` adds tap `n - 2k` to output `n`. */
function toPasses(taps: readonly number[], start: number): Pass[] {
  const passes: Pass[] = [];
  const last = Math.floor((1 - start) / 2);
  for (let first = Math.ceil(-(start + taps.length - 1) / 2); first <= last; first += WINDOW) {
    const [even, odd] = [0, 1].map((n) =>
      new Float64Array(WINDOW).map((_, i) => taps[n - 2 * (first + i) - start] ?? 0),
    );
    passes.push({ first, even, odd });
  }
  return passes;
}

/**
 * The image was mirrored at its edges before filtering: about the end samples for filters of odd length, and about the
 * points half a sample further out for even ones. Each filter's outputs have the same symmetry about their own centres.
 */
function mirrorFor(isEven: boolean, isHigh: boolean): Branch["mirror"] {
  return (k, length) => {
    // Distances run from the first mirror, and the second lies at `span`.
    const span = isEven ? length : length - 1;
    const offset = isEven || isHigh ? 1 : 0;
    if (span === 0) return [0, isHigh ? 0 : 1];
    const wrapped = (((2 * k + offset) % (2 * span)) + 2 * span) % (2 * span);
    const index = (Math.min(wrapped, 2 * span - wrapped) - offset) / 2;
    // An antisymmetric filter's output changes sign in the mirror, so on the mirror it is zero and not stored.
    const sign = isEven && isHigh ? Math.sign(span - wrapped) : 1;
    return [sign === 0 ? 0 : index, sign];
  };
}

/** The low and high synthesis filters: f0(n) = (-1)^n h1(n - 1) and f1(n) = (-1)^(n - 1) h0(n - 1). */
export function synthesisFilters({ low, high }: Filters): Branch[] {
  const isEven = low.length % 2 === 0;
  return [high, low].map((analysis, isHigh) => {
    // Odd filters are centred on output 0 (low) and 1 (high); even ones are both centred between the two.
    const centre = isEven ? 0.5 : isHigh;
    const start = centre - (analysis.length - 1) / 2;
    const taps = analysis.map((tap, i) => ((start + i + isHigh) & 1 ? -tap : tap));
    const passes = toPasses(taps, start);
    // One more, since an odd signal has one input fewer from the high filter than it has pairs of outputs.
    const margin = Math.max(-passes[0].first, passes.at(-1)!.first + WINDOW - 1) + 1;
    return { passes, margin, mirror: mirrorFor(isEven, isHigh === 1) };
  });
}
