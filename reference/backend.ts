import { type Backend, bytesOf, type Job, join, type Plane, scatter } from "../core/backend.ts";
import { MAP_NAMES } from "../core/estimate.ts";
import { distinctStart, type EstimatePlan } from "../core/estimate_plan.ts";
import type { Image } from "../core/image.ts";
import { contrast } from "./contrast.ts";
import { analyseWindow, cutWindow } from "./estimate.ts";
import { hogBlocks } from "./hog.ts";
import { matchedFilter } from "./matched_filter.ts";
import { render } from "./render.ts";
import { applyTaps } from "./resize.ts";
import { smqt } from "./smqt.ts";

/** A handle is just the array. */
type Handle = ArrayBufferView;

function imageOf(plane: Plane<Handle>): Image {
  return { ...plane, data: bytesOf(plane.data) };
}

function estimateDistinctWindows(image: Image, plan: EstimatePlan): Float32Array {
  const { columns, rows, window } = plan;
  const maps = new Float32Array(MAP_NAMES.length * rows.count * columns.cells);
  for (let y = 0; y < rows.count; y++) {
    for (let x = 0; x < columns.count; x++) {
      const pixels = cutWindow(
        image,
        distinctStart(columns, x, image.width, plan),
        distinctStart(rows, y, image.height, plan),
        window,
      );
      const { wave } = analyseWindow(pixels, plan);
      MAP_NAMES.forEach((name, map) => (maps[(map * rows.count + y) * columns.cells + columns.first + x] = wave[name]));
    }
  }
  return maps;
}

const job: Job<Handle> = {
  upload: (data) => data,
  read: async (handle, ...targets) => scatter(bytesOf(handle), targets),
  smqt: (image, levels) => smqt(imageOf(image), { levels }),
  estimate: (image, plan) => estimateDistinctWindows(imageOf(image), plan),
  resize: (image, plan) => applyTaps(imageOf(image), plan),
  hog: (image, plan) => hogBlocks(imageOf(image), plan),
  contrast: (image) => contrast(imageOf(image)),
  matchedFilter: (image, filters) => matchedFilter(imageOf(image), filters),
  render: (response, depth, binary) => render(bytesOf(response.data), bytesOf(depth.data), binary),
  uploadJoined: (parts) => join(parts),
};

/** Bands of this size keep the reference's intermediates for the largest images within a JavaScript heap. */
const BAND_BYTES = 2 ** 24;

/** Runs the pipelines on the reference's functions. */
export function referenceBackend(): Backend {
  return {
    name: "reference",
    concurrency: 1,
    parts: ({ bytes }) => Math.ceil(bytes / BAND_BYTES),
    run: (task, input, outputs) => task.run(job, input, outputs),
    dispose() {},
  };
}
