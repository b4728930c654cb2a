/** Percentages. A pair is accepted when its score reaches the threshold. */
export interface ErrorRates {
  /** Where false matches and false non-matches are equally common, interpolated between two thresholds. */
  readonly eer: number;
  /** The fewest false non-matches with at most one false match in 1,000. */
  readonly fmr1000: number;
}

export function errorRates(genuine: readonly number[], impostor: readonly number[]): ErrorRates {
  const thresholds = [...new Set([...genuine, ...impostor, Infinity])].sort((a, b) => a - b);
  const curve = thresholds.map((threshold) => ({
    accepted: impostor.filter((score) => score >= threshold).length / impostor.length,
    rejected: genuine.filter((score) => score < threshold).length / genuine.length,
  }));
  const crossing = curve.findIndex(({ accepted, rejected }) => rejected >= accepted);
  const [before, after] = [curve[crossing - 1], curve[crossing]];
  const [gapBefore, gapAfter] = [before, after].map(({ accepted, rejected }) => accepted - rejected);
  return {
    eer: 100 * (before.accepted + ((after.accepted - before.accepted) * gapBefore) / (gapBefore - gapAfter)),
    fmr1000: 100 * curve.find(({ accepted }) => accepted <= 0.001)!.rejected,
  };
}
