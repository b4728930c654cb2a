/** The power of each bin of an n by n transform, in the transform's order. */
export interface Spectrum {
  readonly n: number;
  readonly power: Float64Array;
}

export interface Bin {
  readonly kx: number;
  readonly ky: number;
  readonly power: number;
}

/** The power of a bin. The spectrum repeats along both axes. */
export function powerAt({ n, power }: Spectrum, kx: number, ky: number): number {
  return power[((ky + n) % n) * n + ((kx + n) % n)];
}

/** The bins that may be peaks, in scan order. A real image's spectrum is symmetric, so half the plane holds them all. */
export function candidates(spectrum: Spectrum): Bin[] {
  const half = spectrum.n / 2;
  const bins: Bin[] = [];
  for (let ky = 0; ky < half; ky++) {
    for (let kx = ky === 0 ? 1 : 1 - half; kx < half; kx++) bins.push({ kx, ky, power: powerAt(spectrum, kx, ky) });
  }
  return bins;
}

/** The local maxima, in scan order. Of two equal neighbours, the first is the peak. */
export function findPeaks(spectrum: Spectrum): Bin[] {
  return candidates(spectrum).filter(({ kx, ky, power }) => {
    const at = (dx: number, dy: number): number => powerAt(spectrum, kx + dx, ky + dy);
    return (
      power > Math.max(at(-1, -1), at(0, -1), at(1, -1), at(-1, 0)) &&
      power >= Math.max(at(1, 0), at(-1, 1), at(0, 1), at(1, 1))
    );
  });
}
