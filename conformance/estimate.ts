import { type Estimate, MAP_NAMES } from "../core/estimate.ts";
import { type EstimateOptions, estimateSettings, windowStart } from "../core/estimate_plan.ts";
import { asGray } from "../core/gray.ts";
import type { ImageInput } from "../core/image.ts";
import { cutWindow, type Wave } from "../reference/estimate.ts";
import { failureAt, FLOAT_TOLERANCE, floatError, shapeFailure } from "./compare.ts";
import { estimateCases } from "./estimate_cases.ts";
import { estimateStages } from "./estimate_stages.ts";
import type { Arrays, Comparison, Kernel } from "./kernel.ts";
import { possibleWaves } from "./near_tie.ts";

/** What is compared of an estimate. */
export type EstimateResult = Omit<Estimate, "window">;

function arraysOf(maps: EstimateResult): Arrays {
  return Object.fromEntries(MAP_NAMES.map((name) => [name, { shape: [maps.height, maps.width], data: maps[name] }]));
}

function compareMaps(image: ImageInput, options: EstimateOptions, expected: Arrays, actual: Arrays): Comparison {
  const gray = asGray(image);
  const settings = estimateSettings(options);
  const [wanted, found] = [expected, actual].map((arrays) => MAP_NAMES.map((name) => arrays[name].data));
  const [rows, columns] = expected.peak.shape;
  const waveAt = (maps: typeof wanted, cell: number): Wave =>
    Object.fromEntries(MAP_NAMES.map((name, map) => [name, maps[map][cell]])) as Wave;

  /** Cells near the edges share a window, and so a verdict if their values are the same. */
  const excused = new Set<string>();
  function isNearTie(cell: number): boolean {
    const left = windowStart(cell % columns, gray.width, settings);
    const top = windowStart(Math.floor(cell / columns), gray.height, settings);
    // The expected values must be possible too, or stored ones would pass whatever the reference had become.
    const waves = [waveAt(wanted, cell), waveAt(found, cell)];
    const key = JSON.stringify([left, top, waves]);
    if (excused.has(key)) return true;
    excused.add(key);
    return waves.every(possibleWaves(cutWindow(gray, left, top, settings.window), settings));
  }

  let [worstError, nearTies] = [0, 0];
  for (let cell = 0; cell < rows * columns; cell++) {
    let error = 0;
    for (let map = 0; map < wanted.length; map++) {
      error = Math.max(error, floatError(wanted[map][cell], found[map][cell]));
    }
    if (error <= FLOAT_TOLERANCE) worstError = Math.max(worstError, error);
    else if (isNearTie(cell)) nearTies++;
    else {
      const output = MAP_NAMES.find((_, map) => Object.is(floatError(wanted[map][cell], found[map][cell]), error))!;
      return { worstError: error, nearTies, failure: failureAt(output, cell, expected, actual) };
    }
  }
  return { worstError, nearTies };
}

/**
 * Judges an estimate of `image` against the expected one. Only cells outside the tolerance cost a spectrum.
 *
 * @example
 * ```ts
 * import { createEngine } from "ridgekit";
 * import { compareEstimates } from "ridgekit/conformance";
 * import { estimate } from "ridgekit/reference";
 * import { grating } from "ridgekit/synthetic";
 *
 * const [image, options] = [grating({ angle: 1 }), { window: 32, stride: 8 } as const];
 * const engine = await createEngine({ backend: "wasm" });
 * const { failure } = compareEstimates(image, options, estimate(image, options), await engine.estimate(image, options));
 * console.log(failure?.message ?? "They agree");
 * engine.dispose();
 * ```
 */
export function compareEstimates(
  image: ImageInput,
  options: EstimateOptions,
  expected: EstimateResult & Partial<Pick<Estimate, "window">>,
  actual: EstimateResult,
): Comparison {
  const [wanted, found] = [arraysOf(expected), arraysOf(actual)];
  const failure = shapeFailure(wanted, found);
  if (failure) return { worstError: NaN, nearTies: 0, failure };
  return compareMaps(image, { ...options, window: expected.window ?? options.window }, wanted, found);
}

export const estimateKernel: Kernel<EstimateOptions> = {
  name: "estimate",
  rule:
    `|actual - expected| <= ${FLOAT_TOLERANCE} (1 + |expected|), ` +
    "but for cells where the reference's spectrum shows a near tie that explains all four values.",
  cases: estimateCases,
  run: async (engine, { image, options }) => arraysOf(await engine.estimate(image, options)),
  stages: estimateStages,
  compare: ({ image, options }, expected, actual) => compareMaps(image, options, expected, actual),
};
