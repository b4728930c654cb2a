// The one excuse for a cell outside the tolerance: the reference's own spectrum shows that rounding could give it.
import { MIN_PEAK } from "../core/constants.ts";
import { MAP_NAMES } from "../core/estimate.ts";
import type { EstimateSettings } from "../core/estimate_plan.ts";
import { amplitudeScale } from "../core/taper.ts";
import { analyseWindow, inBand, vertexOffset, type Wave } from "../reference/estimate.ts";
import { type Bin, powerAt } from "../reference/peaks.ts";
import { FLOAT_TOLERANCE, floatError } from "./compare.ts";
import { findSummits, type Summit, touch } from "./possible_peaks.ts";

/**
 * How far a bin's amplitude may be off, as a share of the sum of the window's magnitudes, which bounds every partial
 * sum. It is 16 roundings in single precision: about as many as lie between a pixel and a bin.
 */
const ROUNDING = 2 ** -20;
/** With a neighbour above this share of a peak's power, the parabola may be so flat that rounding moves its vertex. */
const NEIGHBOUR_TIE = 0.99;

/** Whether a value is within the tolerance of the span of `bounds`. */
function within(value: number, ...bounds: number[]): boolean {
  const nearest = Math.max(Math.min(...bounds), Math.min(value, Math.max(...bounds)));
  return floatError(nearest, value) <= FLOAT_TOLERANCE;
}

const total = (powers: number[]): number => powers.reduce((sum, power) => sum + power, 0);

/** Analyses a window, and returns a test of whether a correct single-precision program could give a result for it. */
export function possibleWaves(pixels: Uint8Array, settings: EstimateSettings): (wave: Wave) => boolean {
  const { tapered, spectrum } = analyseWindow(pixels, settings);
  const uncertainty = ROUNDING * tapered.reduce((sum, value) => sum + Math.abs(value), 0);
  const least = (power: number): number => Math.max(0, Math.sqrt(power) - uncertainty) ** 2;
  const most = (power: number): number => (Math.sqrt(power) + uncertainty) ** 2;
  const top = ({ bins }: Summit): number => Math.max(...bins.map((bin) => bin.power));
  const scale = amplitudeScale(settings.window);
  const threshold = (MIN_PEAK / scale) ** 2;

  const summits = findSummits(spectrum, uncertainty);
  const certain = summits.filter((summit) => summit.certain);
  const certainInBand = certain.filter(({ bins }) => bins.every((bin) => inBand(bin, settings)));
  /** The dominant peak has at least this power. */
  const assured = Math.max(0, ...certainInBand.map((summit) => least(top(summit))));
  const contenders = summits
    .flatMap(({ bins }) => bins)
    .filter((bin) => inBand(bin, settings) && most(bin.power) >= Math.max(assured, threshold));

  function omegaFits(omega: number, { kx, ky, power }: Bin, dx: number, dy: number): boolean {
    const [before, after] = [-1, 1].map((side) => powerAt(spectrum, kx + side * dx, ky + side * dy));
    const tied = Math.max(before, after) >= NEIGHBOUR_TIE * power;
    const span = (value: number): number[] => (tied ? [least(value), most(value)] : [value]);
    const offsets = span(before).flatMap((a) =>
      span(power).flatMap((b) => span(after).map((c) => vertexOffset(a, b, c))),
    );
    return within(omega, ...offsets.map((offset) => (2 * Math.PI * (kx * dx + ky * dy + offset)) / spectrum.n));
  }

  function qualityFits(quality: number, dominant: Bin): boolean {
    const fewest = certain.filter(({ bins }) => !bins.includes(dominant)).map((summit) => least(top(summit)));
    const all = summits.flatMap(({ bins }) => {
      const powers = bins.filter((bin) => !touch(bin, dominant)).map((bin) => most(bin.power));
      // A summit of two bins holds one peak at most.
      return bins.length === 2 ? [Math.max(0, ...powers)] : powers;
    });
    const share = (power: number, others: number[]): number => power / (power + total(others));
    return within(quality, share(least(dominant.power), all), share(most(dominant.power), fewest));
  }

  return (wave) =>
    (assured < threshold && MAP_NAMES.every((name) => within(wave[name], 0))) ||
    contenders.some(
      (bin) =>
        within(wave.peak, scale * Math.sqrt(bin.power)) &&
        omegaFits(wave.omegaX, bin, 1, 0) &&
        omegaFits(wave.omegaY, bin, 0, 1) &&
        qualityFits(wave.quality, bin),
    );
}
