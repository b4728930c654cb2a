import { MIN_CURVATURE, MIN_PEAK, POWER_FLOOR } from "../core/constants.ts";
import { emptyEstimate, type Estimate, MAP_NAMES } from "../core/estimate.ts";
import {
  type EstimateOptions,
  type EstimateSettings,
  estimateSettings,
  planEstimate,
  windowStart,
} from "../core/estimate_plan.ts";
import { asGray } from "../core/gray.ts";
import type { Image, ImageInput } from "../core/image.ts";
import { automaticWindow, windowSurvey } from "../core/period.ts";
import { amplitudeScale, taper } from "../core/taper.ts";
import { fft2d } from "./fft.ts";
import { type Bin, findPeaks, powerAt, type Spectrum } from "./peaks.ts";
import { smqtCodes } from "./smqt.ts";

/** The four results of one window. */
export type Wave = Record<"peak" | "omegaX" | "omegaY" | "quality", number>;

/** Every step from a window's pixels to its results. */
export interface WindowAnalysis {
  readonly codes: Uint8Array;
  readonly tapered: Float64Array;
  readonly spectrum: Spectrum;
  readonly peaks: Bin[];
  readonly dominant: Bin | undefined;
  readonly wave: Wave;
}

const NO_WAVE: Wave = { peak: 0, omegaX: 0, omegaY: 0, quality: 0 };

/** The pixels of the n by n window that starts at (left, top) in a gray image. */
export function cutWindow({ data, width }: Image, left: number, top: number, n: number): Uint8Array {
  const pixels = new Uint8Array(n * n);
  for (let y = 0; y < n; y++) for (let x = 0; x < n; x++) pixels[y * n + x] = data[(top + y) * width + left + x];
  return pixels;
}

/** Removes the mean, and fades the edges so that they add no false frequencies. */
function centreAndTaper(codes: Uint8Array, n: number): Float64Array {
  let mean = 0;
  for (let i = 0; i < codes.length; i++) mean += codes[i] / codes.length;
  const w = taper(n);
  const tapered = new Float64Array(n * n);
  for (let y = 0; y < n; y++) for (let x = 0; x < n; x++) tapered[y * n + x] = (codes[y * n + x] - mean) * w[x] * w[y];
  return tapered;
}

function powerSpectrum(values: Float64Array, n: number): Spectrum {
  const { re, im } = fft2d(values, n);
  const power = new Float64Array(n * n);
  for (let i = 0; i < power.length; i++) power[i] = re[i] * re[i] + im[i] * im[i];
  return { n, power };
}

/** Whether a bin's period is one that the settings look for. */
export function inBand({ kx, ky }: Bin, { minRadius2, maxRadius2 }: EstimateSettings): boolean {
  return kx * kx + ky * ky >= minRadius2 && kx * kx + ky * ky <= maxRadius2;
}

/** Where between bins a peak lies. Under a Gaussian taper its logarithm is a parabola, and this is the vertex. */
export function vertexOffset(before: number, centre: number, after: number): number {
  const [a, b, c] = [before, centre, after].map((power) => Math.log(Math.max(power, POWER_FLOOR * centre)));
  return (a - c) / (2 * Math.min(a - 2 * b + c, -MIN_CURVATURE));
}

function waveOf(spectrum: Spectrum, { kx, ky, power }: Bin, peaks: Bin[]): Wave {
  const peak = amplitudeScale(spectrum.n) * Math.sqrt(power);
  if (peak < MIN_PEAK) return NO_WAVE;
  const at = (dx: number, dy: number): number => powerAt(spectrum, kx + dx, ky + dy);
  const radiansPerBin = (2 * Math.PI) / spectrum.n;
  return {
    peak,
    omegaX: radiansPerBin * (kx + vertexOffset(at(-1, 0), power, at(1, 0))),
    omegaY: radiansPerBin * (ky + vertexOffset(at(0, -1), power, at(0, 1))),
    quality: power / peaks.reduce((sum, other) => sum + other.power, 0),
  };
}

/** A small patch of a print is nearly a plane wave, so the strongest peak of its spectrum describes its ridges. */
export function analyseWindow(pixels: Uint8Array, settings: EstimateSettings): WindowAnalysis {
  const n = settings.window;
  const codes = smqtCodes(pixels, settings.levels);
  const tapered = centreAndTaper(codes, n);
  const spectrum = powerSpectrum(tapered, n);
  const peaks = findPeaks(spectrum);
  let dominant: Bin | undefined;
  for (const peak of peaks) if (inBand(peak, settings) && peak.power > (dominant?.power ?? 0)) dominant = peak;
  return { codes, tapered, spectrum, peaks, dominant, wave: dominant ? waveOf(spectrum, dominant, peaks) : NO_WAVE };
}

/** The dominant wave around each cell of a grid over the image. */
export function estimate(input: ImageInput, options: EstimateOptions = {}): Estimate {
  estimateSettings(options);
  const image = asGray(input);
  const survey = windowSurvey(image, options);
  const plan = planEstimate(
    image,
    estimateSettings(options, automaticWindow(image, survey && estimate(image, survey))),
  );
  const maps = emptyEstimate(plan);
  for (let y = 0; y < maps.height; y++) {
    for (let x = 0; x < maps.width; x++) {
      const [left, top] = [windowStart(x, image.width, plan), windowStart(y, image.height, plan)];
      const { wave } = analyseWindow(cutWindow(image, left, top, plan.window), plan);
      for (const name of MAP_NAMES) maps[name][y * maps.width + x] = wave[name];
    }
  }
  return maps;
}
