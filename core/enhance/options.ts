import { checkBoolean, checkNumber, checkOptionNames } from "../check.ts";
import type { Image } from "../image.ts";
import { MIN_PERIOD } from "../period.ts";

export interface EnhanceOptions {
  /** The distance between ridges in pixels, from 4 to 100. By default it is measured, from 4 to 30. */
  readonly ridgePeriod?: number;
  /** Whether to give only black and white. Default false. */
  readonly binary?: boolean;
  /** Whether the input has light ridges on a dark ground. Default false. */
  readonly invert?: boolean;
  /** Whether to give `maps`. Default false. */
  readonly maps?: boolean;
  /** Whether to give `stages`. Default false. */
  readonly stages?: boolean;
}

/** A float for each pixel, row by row. All three are 0 outside the mask. */
export interface RidgeMaps {
  /** Along the ridges: radians in [0, pi), counter-clockwise from +x as seen on screen. */
  readonly orientation: Float32Array;
  /** The distance between ridges, in pixels. */
  readonly period: Float32Array;
  /** How clear the ridges are, from 0 to 1. */
  readonly quality: Float32Array;
}

export interface Enhancement {
  /** Dark ridges on white, with the input's size and resolution. */
  readonly image: Image;
  /** 255 on the finger and 0 off it. */
  readonly mask: Image;
  /** How usable the print is, from 0 to 100. */
  readonly score: number;
  /** The distance between ridges in pixels, as measured or given. It means nothing if the mask is empty. */
  readonly ridgePeriod: number;
  readonly maps?: RidgeMaps;
  /** Every intermediate as a gray picture, in the pipeline's order. */
  readonly stages?: Record<string, Image>;
}

/** Checked options, with their defaults. */
export type EnhanceSettings = Required<Omit<EnhanceOptions, "ridgePeriod">> & Pick<EnhanceOptions, "ridgePeriod">;

/** Ridges at 4800 pixels an inch, the most that flatbed scanners resolve. */
const MAX_GIVEN_PERIOD = 100;

/** Checks the options of `enhance`, and fills in the defaults. */
export function enhanceSettings(options: EnhanceOptions): EnhanceSettings {
  checkOptionNames("enhance", options, ["ridgePeriod", "binary", "invert", "maps", "stages"]);
  const { ridgePeriod } = options;
  if (ridgePeriod !== undefined) checkNumber("ridgePeriod", ridgePeriod, MIN_PERIOD, MAX_GIVEN_PERIOD);
  return {
    ridgePeriod,
    binary: checkBoolean("binary", options.binary ?? false),
    invert: checkBoolean("invert", options.invert ?? false),
    maps: checkBoolean("maps", options.maps ?? false),
    stages: checkBoolean("stages", options.stages ?? false),
  };
}
