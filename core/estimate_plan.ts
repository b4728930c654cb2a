import { checkChoice, checkInteger, checkNumber, checkOptionNames } from "./check.ts";
import type { Size } from "./image.ts";
import { MAX_LEVELS } from "./smqt.ts";

export const WINDOWS = [16, 32, 64] as const;
export type WindowSize = (typeof WINDOWS)[number];

export interface EstimateOptions {
  /** The side of a window in pixels. The default, "auto", is 32, but 64 for wide ridges and 16 for a tiny image. */
  readonly window?: WindowSize | "auto";
  /** Pixels from one cell to the next. Default 1. */
  readonly stride?: number;
  /** SMQT levels, from 0 (keep the pixels) to 8. Default 2. */
  readonly levels?: number;
  /** The shortest period to look for, in pixels. Default 3. */
  readonly minPeriod?: number;
  /** The longest period to look for, in pixels. Default half the window. */
  readonly maxPeriod?: number;
}

/** Checked options, with their defaults. */
export interface EstimateSettings {
  readonly window: WindowSize;
  readonly stride: number;
  readonly levels: number;
  /** The band, as the least and greatest kx^2 + ky^2. */
  readonly minRadius2: number;
  readonly maxRadius2: number;
}

/** The cells along one axis. Near the ends several cells share a window, which is worked out only once. */
export interface Axis {
  readonly cells: number;
  /** The cell of the first distinct window, and how many distinct windows there are. */
  readonly first: number;
  readonly count: number;
  /** Where the first distinct window would start in an image without edges: see `distinctStart`. */
  readonly origin: number;
}

export interface EstimatePlan extends EstimateSettings {
  readonly columns: Axis;
  readonly rows: Axis;
}

/** Checks the options of `estimate`, and fills in the defaults. `automatic` is the window that "auto" stands for. */
export function estimateSettings(options: EstimateOptions, automatic: WindowSize = 32): EstimateSettings {
  checkOptionNames("estimate", options, ["window", "stride", "levels", "minPeriod", "maxPeriod"]);
  const asked = checkChoice("window", options.window ?? "auto", ["auto", ...WINDOWS]);
  const minPeriod = checkNumber("minPeriod", options.minPeriod ?? 3, 1);
  // An automatic window is wide enough for the shortest period that is asked for, whatever the image.
  const window = asked === "auto" ? (WINDOWS.find((n) => n >= automatic && n >= 2 * minPeriod) ?? 64) : asked;
  const maxPeriod = checkNumber("maxPeriod", options.maxPeriod ?? window / 2, 1);
  if (minPeriod > maxPeriod) {
    throw new RangeError(`minPeriod must be at most maxPeriod (${maxPeriod}), but is ${minPeriod}`);
  }
  return {
    window,
    // Any stride past twice the largest side gives the same single cell; the cap keeps kernels within 32 bits.
    stride: Math.min(checkInteger("stride", options.stride ?? 1, 1), 2 ** 17),
    levels: checkInteger("levels", options.levels ?? 2, 0, MAX_LEVELS),
    minRadius2: Math.ceil((window / maxPeriod) ** 2),
    maxRadius2: Math.floor((window / minPeriod) ** 2),
  };
}

/** Where distinct window `i` of an axis starts. It stays inside the image, because padding would invent ridges. */
export function distinctStart(
  { origin }: Pick<Axis, "origin">,
  i: number,
  side: number,
  { window, stride }: EstimateSettings,
): number {
  return Math.max(0, Math.min(origin + i * stride, side - window));
}

/** Where the window of a cell would start in an image without edges. */
function originOf(cell: number, { window, stride }: EstimateSettings): number {
  return cell * stride + Math.floor(stride / 2) - window / 2;
}

/** Where the window of a cell starts. */
export function windowStart(cell: number, side: number, settings: EstimateSettings): number {
  return distinctStart({ origin: originOf(0, settings) }, cell, side, settings);
}

function axis(side: number, settings: EstimateSettings): Axis {
  const cells = Math.ceil(side / settings.stride);
  const start = (cell: number): number => windowStart(cell, side, settings);
  let first = 0;
  let last = cells - 1;
  while (first < last && start(first + 1) === start(first)) first++;
  while (last > first && start(last - 1) === start(last)) last--;
  return { cells, first, count: last - first + 1, origin: originOf(first, settings) };
}

/** Lays the grid of windows over an image. */
export function planEstimate({ width, height }: Size, settings: EstimateSettings): EstimatePlan {
  const { window } = settings;
  if (width < window || height < window) {
    throw new RangeError(
      `The image must be at least as large as the ${window}x${window} window, but is ${width}x${height}`,
    );
  }
  return { ...settings, columns: axis(width, settings), rows: axis(height, settings) };
}
