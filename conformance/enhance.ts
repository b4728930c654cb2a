import { enhance } from "../core/enhance/enhance.ts";
import type { EnhanceOptions } from "../core/enhance/options.ts";
import type { Image } from "../core/image.ts";
import { referenceBackend } from "../reference/backend.ts";
import { grating, type PrintOptions, syntheticPrint } from "../synthetic/mod.ts";
import { failureAt } from "./compare.ts";
import { noise, paint, ridges } from "./images.ts";
import { type Arrays, type Case, type Comparison, type Kernel, valuesOfImage } from "./kernel.ts";

/**
 * The kernels of enhancement are exact, but the estimator under them is not. Rounding or a near tie in one window can
 * choose the next filter for a block, or move the mask's edge by a cell, and with it the fade. These bounds allow that.
 */
const BOUNDS = {
  /** The mean absolute difference, in grays. */
  image: 1,
  /** The same, which is a share of 1% of the pixels. */
  mask: 2.55,
  score: 1,
  /** In pixels. */
  ridgePeriod: 0.05,
};

function cases(): Case<EnhanceOptions>[] {
  const of = (name: string, image: Image, options: EnhanceOptions = {}): Case<EnhanceOptions> => ({
    name,
    image,
    options: { binary: false, invert: false, ...options },
  });
  const finger = (options: PrintOptions): Image => {
    const { data, width, height } = syntheticPrint({ width: 117, height: 139, period: 8, ...options }).image;
    return { data, width, height, channels: 1 };
  };
  const size = { width: 91, height: 83 };
  const patch = ridges(size, 4);
  return [
    of("loop", finger({ seed: 1 })),
    of("worn-whorl", finger({ seed: 2, pattern: "whorl", noise: 0.4, scars: 1, dry: 0.5, wet: 0.5, unevenLight: 0.5 })),
    of("fine-ridges", finger({ seed: 3, width: 67, height: 75, period: 4.5 })),
    of("binary", patch, { binary: true }),
    of("inverted", { ...patch, data: patch.data.map((value) => 255 - value) }, { invert: true }),
    of("given-period", grating({ width: 131, height: 127, period: 14, angle: 1 }), { ridgePeriod: 13 }),
    of("noise-rgb", noise(size, 1, 3), { ridgePeriod: 9 }),
    of(
      "white",
      paint(size, () => 255),
    ),
    of("one-pixel", noise({ width: 1, height: 1 }, 2)),
  ];
}

function compare(expected: Arrays, actual: Arrays): Comparison {
  let worstError = 0;
  for (const [output, bound] of Object.entries(BOUNDS)) {
    const errors = Float64Array.from(expected[output].data, (value, i) => Math.abs(actual[output].data[i] - value));
    const error = errors.reduce((sum, value) => sum + value, 0) / errors.length;
    if (!(error <= bound)) {
      const worst = errors.reduce((best, value, i) => (value > errors[best] || Number.isNaN(value) ? i : best), 0);
      const failure = failureAt(output, worst, expected, actual);
      const message = `${failure.message}, and the mean difference is ${error.toPrecision(3)} where ${bound} is allowed`;
      return { worstError: error, nearTies: 0, failure: { ...failure, message } };
    }
    worstError = Math.max(worstError, error);
  }
  return { worstError, nearTies: 0 };
}

export const enhanceKernel: Kernel<EnhanceOptions> = {
  name: "enhance",
  rule:
    "The image differs by at most 1 gray on average, the mask in at most 1% of the pixels, the score by at most 1 " +
    "and the ridge period by at most 0.05 pixels.",
  cases,
  async stages({ image, options }) {
    const { stages } = await enhance(referenceBackend(), image, { ...options, stages: true });
    return Object.fromEntries(Object.entries(stages!).map(([name, picture]) => [name, valuesOfImage(picture)]));
  },
  async run(engine, { image, options }) {
    const result = await engine.enhance(image, options);
    return {
      image: valuesOfImage(result.image),
      mask: valuesOfImage(result.mask),
      score: { shape: [1], data: Float32Array.of(result.score) },
      ridgePeriod: { shape: [1], data: Float32Array.of(result.ridgePeriod) },
    };
  },
  compare: (_, expected, actual) => compare(expected, actual),
};
