// The global analysis: one ridge period for a whole image, from sparse windows of the estimator.
import type { Estimate } from "./estimate.ts";
import { type EstimateOptions, WINDOWS, type WindowSize } from "./estimate_plan.ts";
import type { Size } from "./image.ts";

/** The periods of ridges from 250 to 1200 pixels an inch. */
export const MIN_PERIOD = 4;
const MAX_PERIOD = 30;
/** The usual period at 500 pixels an inch. */
const USUAL_PERIOD = 9;

/** Windows this far apart miss no finger, and cost a fraction of the local analysis. */
const MAX_STRIDE = 40;
/** A small image still gets about this many windows along a side. */
const MIN_WINDOWS = 6;
/** Votes go into bins of this width in the logarithm of the period, from a period of 1. */
const BIN = 0.05;
const BINS = Math.ceil(Math.log(64) / BIN);
/** A finger's periods lie mostly within this many bins of their middle, and nearly all within the second figure. */
const MODE_BINS = 5;
const MEAN_BINS = 7;
/** Peak times quality. No window of white noise or paper reaches this. */
const MIN_CLARITY = 0.15;
/** Ridges at 500 pixels an inch stay under this, and a window of 32 sees periods up to 16. */
const MAX_PERIOD_FOR_32 = 14;

function largestWindow({ width, height }: Size): WindowSize | undefined {
  return WINDOWS.filter((window) => window <= Math.min(width, height)).pop();
}

/** How to survey an image for {@link ridgePeriodOf}, unless it is too small for any window. */
export function surveyOptions(size: Size): EstimateOptions | undefined {
  const window = largestWindow(size);
  const stride = Math.min(MAX_STRIDE, Math.ceil(Math.sqrt(size.width * size.height) / MIN_WINDOWS));
  return window && { window, stride, minPeriod: 3.5 };
}

function sumAround(bins: Float64Array, middle: number, reach: number): number {
  let sum = 0;
  for (let bin = Math.max(middle - reach, 0); bin <= Math.min(middle + reach, BINS - 1); bin++) sum += bins[bin];
  return sum;
}

/** The ridge period in pixels: the mean around the period that most ridges have. */
export function ridgePeriodOf(survey: Estimate | undefined): number {
  if (!survey) return USUAL_PERIOD;
  const { peak, omegaX, omegaY, quality } = survey;
  const [votes, weights, logarithms] = [0, 1, 2].map(() => new Float64Array(BINS));
  let clearest = 0;
  for (let i = 0; i < peak.length; i++) {
    const clarity = peak[i] * quality[i];
    if (clarity === 0) continue;
    clearest = Math.max(clearest, clarity);
    const omega2 = omegaX[i] ** 2 + omegaY[i] ** 2;
    const logarithm = Math.log((2 * Math.PI) / Math.sqrt(omega2));
    const bin = Math.min(Math.round(logarithm / BIN), BINS - 1);
    // A window votes by its area in periods, since frames and handwriting look like a few very wide ridges.
    votes[bin] += clarity ** 2 * omega2;
    weights[bin] += clarity ** 2;
    logarithms[bin] += clarity ** 2 * logarithm;
  }
  if (clearest === 0) return USUAL_PERIOD;
  const support = votes.map((_, bin) => sumAround(votes, bin, MODE_BINS));
  const mode = support.indexOf(Math.max(...support));
  const period = Math.exp(sumAround(logarithms, mode, MEAN_BINS) / sumAround(weights, mode, MEAN_BINS));
  // Fine ridges bend too much within a window to be clear, but wide ones are believed only if they are.
  return Math.max(MIN_PERIOD, Math.min(period, clearest < MIN_CLARITY ? USUAL_PERIOD : MAX_PERIOD));
}

/** The survey that `window: "auto"` needs: none where the options or the image's size leave no choice. */
export function windowSurvey(size: Size, { window = "auto" }: EstimateOptions): EstimateOptions | undefined {
  return window === "auto" && largestWindow(size) === 64 ? surveyOptions(size) : undefined;
}

/** What `window: "auto"` means: 32, but 64 for wide ridges and 16 for an image too small for 32. */
export function automaticWindow(size: Size, survey: Estimate | undefined): WindowSize {
  if (ridgePeriodOf(survey) > MAX_PERIOD_FOR_32) return 64;
  return Math.min(size.width, size.height) < 32 ? 16 : 32;
}
