// Which bins of a spectrum could be peaks, if each amplitude is known only to within single precision.
import { type Bin, candidates, powerAt, type Spectrum } from "../reference/peaks.ts";

/** Neighbouring bins that nearly tie, and that no other neighbour certainly beats. Mostly it is one bin: a peak. */
export interface Summit {
  readonly bins: Bin[];
  /** Whether all the bins around it are certainly lower, so that one of its own must be a peak. */
  readonly certain: boolean;
}

const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy])).filter(([dx, dy]) => dx !== 0 || dy !== 0);

/** Whether two bins are the same or neighbours. Neighbours are never both peaks. */
export function touch(a: Bin, b: Bin): boolean {
  return Math.abs(a.kx - b.kx) <= 1 && Math.abs(a.ky - b.ky) <= 1;
}

/** All that could be a peak when each amplitude may be off by `uncertainty`. */
export function findSummits(spectrum: Spectrum, uncertainty: number): Summit[] {
  const margin = 2 * uncertainty;
  const lead = ({ kx, ky, power }: Bin, [dx, dy]: number[]): number =>
    Math.sqrt(power) - Math.sqrt(powerAt(spectrum, kx + dx, ky + dy));
  // Twice the side, so that a step past the edge of the candidates meets none of them.
  const key = (kx: number, ky: number): number => 2 * spectrum.n * ky + kx;
  const possible = candidates(spectrum).filter((bin) => AROUND.every((step) => lead(bin, step) >= -margin));
  const byPlace = new Map(possible.map((bin) => [key(bin.kx, bin.ky), bin]));

  const unvisited = new Set(possible);
  const summits: Summit[] = [];
  for (const start of unvisited) {
    unvisited.delete(start);
    const bins = [start];
    let certain = true;
    for (const bin of bins) {
      for (const step of AROUND) {
        const neighbour = byPlace.get(key(bin.kx + step[0], bin.ky + step[1]));
        if (!neighbour) certain &&= lead(bin, step) > margin;
        else if (unvisited.delete(neighbour)) bins.push(neighbour);
      }
    }
    summits.push({ bins, certain });
  }
  return summits;
}
