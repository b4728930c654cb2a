import { type EstimateOptions, WINDOWS, type WindowSize } from "../core/estimate_plan.ts";
import type { Image, Size } from "../core/image.ts";
import { MAX_LEVELS } from "../core/smqt.ts";
import { grating } from "../synthetic/mod.ts";
import { meanTies, noise, paint, ridges, speck } from "./images.ts";
import type { Case } from "./kernel.ts";

type EstimateCase = Case<EstimateOptions>;

/** A case with every option written out, so that a port needs no defaults. */
function named(name: string, image: Image, options: EstimateOptions & { window: WindowSize }): EstimateCase {
  return { name, image, options: { stride: 1, levels: 2, minPeriod: 3, maxPeriod: options.window / 2, ...options } };
}

const larger = (window: number, across: number, down: number): Size => ({
  width: window + across,
  height: window + down,
});

/** Every level count, sparse and dense. The widths leave every remainder of SIMD lanes and of packed bytes. */
function levelCases(window: WindowSize): EstimateCase[] {
  return Array.from({ length: MAX_LEVELS + 1 }, (_, levels) => [
    named(`w${window}-l${levels}-dense`, ridges(larger(window, 1 + levels, 2), levels), { window, levels }),
    named(`w${window}-l${levels}-sparse`, ridges(larger(window, 21 + levels, 13), 10 + levels), {
      window,
      levels,
      stride: 5 + levels,
    }),
  ]).flat();
}

/** Fills that overflow sums, tie, or leave nothing to find. */
function fillCases(window: WindowSize): EstimateCase[] {
  const size = larger(window, 4, 1);
  const fills = {
    black: paint(size, () => 0),
    white: paint(size, () => 255),
    saturated: paint(size, (x, y) => ((2 * x + y) % 13 < 6 ? 0 : 255)),
    checkerboard: paint(size, (x, y) => ((x + y) % 2) * 255),
    "dark-speck": speck(size, 255, 0),
    "faint-speck": speck(size, 254, 255),
    "mean-ties": meanTies(size),
    noise: noise(size, window),
  };
  // A speck's spectrum is flat, so nearly every cell is a near tie. A few such cells say as much as thousands.
  const strideOf = (fill: string): number => (fill.endsWith("speck") ? window / 2 : 1);
  // One level count for each way in which a backend is likely to do SMQT: not at all, by thresholds, by histogram.
  return Object.entries(fills).flatMap(([fill, image]) =>
    [0, 2, 8].map((levels) =>
      named(`w${window}-l${levels}-${fill}`, image, { window, levels, stride: strideOf(fill) }),
    ),
  );
}

function gridCases(window: WindowSize): EstimateCase[] {
  const strided = (name: string, size: Size, stride: number): EstimateCase =>
    named(`w${window}-${name}`, ridges(size, stride), { window, stride });
  return [
    strided("one-window", larger(window, 0, 0), 1),
    strided("one-row", larger(window, 35, 0), 1),
    strided("one-column", larger(window, 0, 19), 1),
    strided("stride-2", larger(window, 17, 6), 2),
    strided("stride-3", larger(window, 10, 11), 3),
    strided("stride-4", larger(window, 20, 8), 4),
    strided("stride-past-window", larger(window, 2 * window + 7, window + 9), window + 3),
    strided("stride-past-image", larger(window, 9, 5), 1000),
  ];
}

function waveCases(window: WindowSize): EstimateCase[] {
  const size = larger(window, 7, 3);
  const wave = (name: string, period: number, angle: number): EstimateCase =>
    named(`w${window}-grating-${name}`, grating({ ...size, period, angle }), { window, stride: 2 });
  const band = (name: string, minPeriod: number, maxPeriod: number): EstimateCase =>
    named(`w${window}-band-${name}`, noise(size, window + 1), { window, stride: 2, minPeriod, maxPeriod });
  return [
    wave("level", 8, 0),
    wave("upright", 8, Math.PI / 2),
    wave("rising", 6.3, 0.6),
    wave("falling", 4.1, 2.2),
    wave("between-bins", window / 3.5, Math.PI / 2),
    wave("past-band", window, 0.3),
    band("all", 1, 1000),
    band("narrow", 4.5, 6.5),
    band("one-ring", 4, 4),
    band("empty", 200, 300),
  ];
}

/** The estimator's cases. */
export function estimateCases(): EstimateCase[] {
  const colour = ([2, 3, 4] as const).map((channels) =>
    named(`w32-channels-${channels}`, noise(larger(32, 5, 4), channels, channels), { window: 32, stride: 2 }),
  );
  return [
    ...WINDOWS.flatMap((window) => [levelCases, fillCases, gridCases, waveCases].flatMap((list) => list(window))),
    ...colour,
    named("w32-dense", ridges({ width: 107, height: 93 }, 1), { window: 32 }),
    named("w32-whole-print", ridges({ width: 161, height: 187 }, 2, 0.8), { window: 32, stride: 8 }),
  ];
}
