// How far an enhancement is from what a synthetic print was drawn from. The tests guard these figures.
import type { Enhancement } from "../mod.ts";
import type { PrintOptions, Truth } from "../synthetic/mod.ts";

/** Kinds of print that enhancement must cope with. */
export const CONDITIONS: Record<string, PrintOptions> = {
  "no minutiae": { minutiae: 0 },
  clean: {},
  noisy: { noise: 0.7 },
  dry: { dry: 1, noise: 0.3 },
  wet: { wet: 1, noise: 0.3 },
  scarred: { scars: 5, noise: 0.3 },
  "uneven light": { unevenLight: 1, noise: 0.3 },
  "250 ppi": { scale: 0.5, noise: 0.3 },
  "1200 ppi": { scale: 2.4, noise: 0.3 },
};

export interface TruthErrors {
  /** The mean error in degrees, where both masks are set. */
  readonly direction: number;
  /** The mean error in percent, there. */
  readonly period: number;
  /** Percentages of the finger's area: what the mask lacks, and what it has besides. */
  readonly lost: number;
  readonly added: number;
}

/** Needs a result with maps. */
export function truthErrors({ mask, maps }: Enhancement, truth: Truth): TruthErrors {
  let [finger, found, both, direction, period] = [0, 0, 0, 0, 0];
  mask.data.forEach((value, i) => {
    if (value) found++;
    if (truth.mask.data[i]) finger++;
    if (!value || !truth.mask.data[i]) return;
    both++;
    const turn = Math.abs(maps!.orientation[i] - truth.orientation[i]);
    direction += Math.min(turn, Math.PI - turn);
    period += Math.abs(maps!.period[i] / truth.period[i] - 1);
  });
  return {
    direction: ((180 / Math.PI) * direction) / both,
    period: (100 * period) / both,
    lost: (100 * (finger - both)) / finger,
    added: (100 * (found - both)) / finger,
  };
}
