import { checkBoolean, checkChoice, checkInteger, checkOptionNames } from "./check.ts";
import { type Channels, checkSize, type Image, MAX_SIDE, type Size } from "./image.ts";
import { type Filter, type Taps, tapsFor } from "./resize_taps.ts";

export interface ResizeOptions {
  /** The target's width. Leave out one side to keep the proportions. */
  readonly width?: number;
  /** The target's height. */
  readonly height?: number;
  /** Whether every source pixel counts when shrinking, as in Pillow. If false, two taps, as in OpenCV. Default true. */
  readonly antialias?: boolean;
  /** `corner` samples at x * source / target, as ONNX's `asymmetric` does, and needs `antialias: false`. */
  readonly align?: "center" | "corner";
  /**
   * Whether the last of 2 or 4 channels weights the others, so that transparent pixels leave no fringe.
   * Default: true, but false with `antialias: false`, which reproduces libraries that treat all channels alike.
   */
  readonly weightByAlpha?: boolean;
}

/** The target's size, and how to get there. */
export interface ResizeSettings extends Size {
  readonly filter: Filter;
  readonly weightByAlpha: boolean;
}

/** What the kernels are given. */
export interface ResizePlan {
  readonly columns: Taps;
  readonly rows: Taps;
  /** Whether all weights are multiples of `COARSE_STEP`, which allows narrower arithmetic. */
  readonly coarse: boolean;
  readonly weightByAlpha: boolean;
}

type Source = Size & { readonly channels: Channels };

/** Checks the options of `resize`, and fills in the defaults for a source. */
export function resizeSettings(source: Source, options: ResizeOptions): ResizeSettings {
  checkOptionNames("resize", options, ["width", "height", "antialias", "align", "weightByAlpha"]);
  const antialias = checkBoolean("antialias", options.antialias ?? true);
  const align = checkChoice("align", options.align ?? "center", ["center", "corner"]);
  if (antialias && align === "corner")
    throw new RangeError('align "corner" has two taps, so it needs antialias: false');
  const weightByAlpha = checkBoolean("weightByAlpha", options.weightByAlpha ?? antialias) && source.channels % 2 === 0;

  const [width, height] = (["width", "height"] as const).map((side) =>
    options[side] === undefined ? undefined : checkInteger(side, options[side], 1, MAX_SIDE),
  );
  if (width === undefined && height === undefined) throw new TypeError("resize needs a width, a height or both");
  const target = {
    width: width ?? Math.max(1, Math.round((source.width * height!) / source.height)),
    height: height ?? Math.max(1, Math.round((source.height * width!) / source.width)),
  };
  checkSize(target, "resized image");
  return { ...target, filter: antialias ? "triangle" : align, weightByAlpha };
}

export function planResize(source: Size, { width, height, filter, weightByAlpha }: ResizeSettings): ResizePlan {
  return {
    columns: tapsFor(source.width, width, filter),
    rows: tapsFor(source.height, height, filter),
    coarse: filter !== "triangle",
    weightByAlpha,
  };
}

/** The source rows under one target row must fit in a band, which must fit in a GPU binding. */
const MAX_FOOTPRINT_BYTES = 2 ** 24;
/** Rows are blended first, at the source's width. That may cost this many times the larger image. */
const MAX_DETOUR = 16;
/** Past this ratio, weights are so small that rounding them shows. */
const MAX_RATIO = 4096;
/** Such a side is first shrunk to this many times its target, which blurs too little to show. */
const STOPOVER = 256;

/** Whether one target row blends more of the source than a band can hold. */
export function isTooDeep(source: Source, { height, filter }: ResizeSettings): boolean {
  return tapsFor(source.height, height, filter).span * source.width * source.channels > MAX_FOOTPRINT_BYTES;
}

/** The resizes that lead to the target: none for the same size, one as a rule, and several for extreme shapes. */
export function resizeSteps(source: Source, settings: ResizeSettings): ResizeSettings[] {
  const { width, height, filter } = settings;
  if (width === source.width && height === source.height) return [];
  if (filter !== "triangle") return [settings];
  const stop = (from: number, to: number): number => (from > MAX_RATIO * to ? STOPOVER * to : from);
  const stopover = { ...settings, width: stop(source.width, width), height: stop(source.height, height) };
  if (stopover.width < source.width || stopover.height < source.height) {
    return [...resizeSteps(source, stopover), ...resizeSteps({ ...source, ...stopover }, settings)];
  }
  if (width === source.width) return [settings];
  if (isTooDeep(source, settings)) return [{ ...settings, width: source.width }, settings];
  const isDetour = height > MAX_DETOUR * source.height && source.width > MAX_DETOUR * width;
  return isDetour ? [{ ...settings, height: source.height }, settings] : [settings];
}

/** The resolution tags of `source`, once it has been resized to `target`. */
export function scaledResolution(source: Image, target: Size): Pick<Image, "dpi" | "dpiY"> {
  if (source.dpi === undefined) return {};
  const dpi = (source.dpi * target.width) / source.width;
  const dpiY = ((source.dpiY ?? source.dpi) * target.height) / source.height;
  // Rounding a side to whole pixels does not make the pixels oblong.
  const halfPixel = 0.5 * Math.max(dpi / target.width, dpiY / target.height);
  return Math.abs(dpi - dpiY) <= halfPixel * (1 + 1e-9) ? { dpi } : { dpi, dpiY };
}
