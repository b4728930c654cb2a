import { checkChoice, checkInteger, checkNumber, checkOptionNames } from "../core/check.ts";
import { checkSize } from "../core/image.ts";
import { type Pattern, PATTERNS } from "./flow.ts";

export interface PrintOptions {
  /** Chooses the finger and its faults. Default 1. */
  readonly seed?: number;
  /** In pixels, before `scale`. Default 320. */
  readonly width?: number;
  /** In pixels, before `scale`. Default 400. */
  readonly height?: number;
  /** The usual distance between ridges in pixels, before `scale`. Default 9. */
  readonly period?: number;
  /** Draws the same finger with this many times the pixels on a side. Default 1. */
  readonly scale?: number;
  /** The finger's size as a share of the image's: 0.35 covers a tenth of it, and 1.5 all of it. Default 0.92. */
  readonly coverage?: number;
  /** How far the finger is turned, in radians, counter-clockwise. Default 0. */
  readonly angle?: number;
  /** Default "loop". */
  readonly pattern?: Pattern;
  /** How many to place, rounded down to an even number; fewer where there is no room. By default, as on a real finger. */
  readonly minutiae?: number;
  /** Ragged ridges, pores and sensor grain, from 0 to 1. Default 0.1. */
  readonly noise?: number;
  /** How many white cuts cross the ridges. Default 0. */
  readonly scars?: number;
  /** Patches of faint, broken ridges, from 0 to 1. Default 0. */
  readonly dry?: number;
  /** Patches of ridges that run together, from 0 to 1. Default 0. */
  readonly wet?: number;
  /** A shadow across the image, from 0 to 1. Default 0. */
  readonly unevenLight?: number;
}

export type PrintSettings = Required<Omit<PrintOptions, "minutiae">> & Pick<PrintOptions, "minutiae">;

const DEFAULTS: PrintSettings = {
  seed: 1,
  width: 320,
  height: 400,
  period: 9,
  scale: 1,
  coverage: 0.92,
  angle: 0,
  pattern: "loop",
  minutiae: undefined,
  noise: 0.1,
  scars: 0,
  dry: 0,
  wet: 0,
  unevenLight: 0,
};

/** Placing minutiae compares each with all the others. A whole palm has about this many. */
export const MAX_MINUTIAE = 2000;

/** Checks the options and fills in the defaults. */
export function printSettings(options: PrintOptions): PrintSettings {
  checkOptionNames("syntheticPrint", options, Object.keys(DEFAULTS) as (keyof PrintOptions)[]);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: PrintSettings = { ...DEFAULTS, ...Object.fromEntries(given) };
  checkInteger("seed", settings.seed, -(2 ** 31), 2 ** 32);
  checkSize(settings, "print");
  checkNumber("period", settings.period, 2, 1000);
  checkNumber("scale", settings.scale, 0.1, 10);
  checkNumber("coverage", settings.coverage, 0.05, 10);
  checkNumber("angle", settings.angle, -2 * Math.PI, 2 * Math.PI);
  checkChoice("pattern", settings.pattern, PATTERNS);
  if (settings.minutiae !== undefined) checkInteger("minutiae", settings.minutiae, 0, MAX_MINUTIAE);
  checkInteger("scars", settings.scars, 0, 50);
  for (const name of ["noise", "dry", "wet", "unevenLight"] as const) checkNumber(name, settings[name], 0, 1);
  return settings;
}
