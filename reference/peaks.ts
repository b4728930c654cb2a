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

/** The power of a bin. The spectrum repeats along both axes, and n is a power of two. */
export function powerAt({ n, power }: Spectrum, kx: number, ky: number): number {
  return power[(ky & (n - 1)) * n + (kx & (n - 1))];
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

/** The greatest of the four neighbours after a bin in scan order or, with a `side` of -1, before it. */
function greatestNeighbour(spectrum: Spectrum, { kx, ky }: Bin, side: 1 | -1): number {
  return Math.max(
    powerAt(spectrum, kx + side, ky),
    powerAt(spectrum, kx - 1, ky + side),
    powerAt(spectrum, kx, ky + side),
    powerAt(spectrum, kx + 1, ky + side),
  );
}

/** The local maxima, in scan order. Of two equal neighbours, the first is the peak. */
export function findPeaks(spectrum: Spectrum): Bin[] {
  return candidates(spectrum).filter(
    (bin) => bin.power > greatestNeighbour(spectrum, bin, -1) && bin.power >= greatestNeighbour(spectrum, bin, 1),
  );
}
