import { HOG_NORMS, type HogOptions, hogSettings, planHog } from "../core/hog_plan.ts";
import type { Image } from "../core/image.ts";
import { hogCells } from "../reference/hog.ts";
import { resize } from "../reference/resize.ts";
import { compareArrays } from "./compare.ts";
import { noise, paint, ridges, speck } from "./images.ts";
import { type Arrays, type Case, type Kernel, valuesOfImage } from "./kernel.ts";

/** Values lie from 0 to 1. Single precision is good for a tenth of this, and a wrong bin for far more. */
const TOLERANCE = 1e-5;

function cases(): Case<HogOptions>[] {
  const of = (name: string, image: Image, options: HogOptions = {}): Case<HogOptions> => ({
    name,
    image,
    options: { orientations: 9, cellSize: 8, blockSize: 3, norm: "L2-Hys", ...options },
  });
  const size = { width: 43, height: 33 };
  // The quadrants have gradients of exactly 0, 45, 90 and 135 degrees.
  const edges = paint(size, (x, y) => 100 + (y < 16 ? (x < 21 ? x : x + y) : x < 21 ? y : y - x));
  // Red and green are equally strong, and at right angles.
  const ties = noise(size, 1, 3);
  ties.data.forEach((_, i) => (ties.data[i] = [(i / 3) % size.width, i / 3 / size.width, 0][i % 3]));
  return [
    ...HOG_NORMS.map((norm) => of(`ridges-${norm}`, ridges(size, 1), { norm })),
    ...([1, 2, 3, 4] as const).map((channels) => of(`noise-${channels}-channels`, noise(size, 2, channels))),
    ...[1, 4, 8, 180].map((orientations) => of(`bin-edges-${orientations}`, edges, { orientations, blockSize: 2 })),
    of(
      "nearly-180-degrees",
      paint(size, (x, y) => 200 - 200 * ((x >> 1) % 2) + (y >> 1)),
      { orientations: 8 },
    ),
    of("channel-ties", ties),
    of(
      "flat",
      paint(size, () => 255),
    ),
    of("faint-speck", speck(size, 254, 255), { norm: "L1" }),
    of("one-block", noise({ width: 24, height: 24 }, 3)),
    of("one-pixel", noise({ width: 1, height: 1 }, 4), { cellSize: 1, blockSize: 1 }),
    of("odd-cells", noise({ width: 23, height: 58 }, 5), { cellSize: 5, blockSize: 2 }),
    of("large-cell", noise({ width: 131, height: 129 }, 6), { cellSize: 128, blockSize: 1 }),
    // More than one workgroup of any shape, each way.
    of("small-cells", noise({ width: 133, height: 19 }, 7), { cellSize: 1, blockSize: 2, orientations: 4 }),
    of("resized", noise({ width: 50, height: 45 }, 8, 3), { size: { width: 32, height: 64 }, blockSize: 2 }),
  ];
}

function stages({ image, options }: Case<HogOptions>): Arrays {
  const resized = options.size && resize(image, options.size);
  const plan = planHog(resized ?? image, hogSettings(options));
  const data = Float64Array.from(hogCells(resized ?? image, plan).flat(2));
  const cells = { data, shape: [plan.rows, plan.columns, plan.orientations] };
  return resized ? { resized: valuesOfImage(resized), cells } : { cells };
}

export const hogKernel: Kernel<HogOptions> = {
  name: "hog",
  rule: `Every value is within ${TOLERANCE}.`,
  cases,
  stages,
  run: async (engine, { image, options }) => ({ features: await engine.hog(image, options) }),
  compare: (_, expected, actual) => compareArrays(expected, actual, TOLERANCE),
};
