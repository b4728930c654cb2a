// The kernels that have a choice of workgroup. To add one, list it here and read `gpu.shapes[name]` in its host code.
import { estimateTask } from "../core/estimate.ts";
import { type EstimateOptions, estimateSettings, planEstimate } from "../core/estimate_plan.ts";
import { hogTask } from "../core/hog.ts";
import { type HogOptions, hogSettings, planHog } from "../core/hog_plan.ts";
import type { Channels, Image, Size } from "../core/image.ts";
import { seededRandom } from "../core/random.ts";
import { resizeTask } from "../core/resize.ts";
import { planResize, type ResizeOptions, resizeSettings } from "../core/resize_plan.ts";
import type { GpuBackend } from "./backend.ts";
import { ESTIMATE_SHAPES } from "./kernels/estimate.ts";
import { HOG_BLOCKS_SHAPES, HOG_CELLS_SHAPES } from "./kernels/hog.ts";
import { RESIZE_ROWS_SHAPES, RESIZE_SHAPES } from "./kernels/resize.ts";
import type { Shape } from "./recorder.ts";

/** Gives the milliseconds that the kernels of one task take on the device. */
export type Trial = (backend: GpuBackend) => Promise<number>;

export interface TunableKernel {
  /** The shapes worth trying, the default first. */
  readonly candidates: readonly Shape[];
  /** A typical task, large enough to fill a GPU. Sides are divided by `shrink`, which is at most 20. */
  trial(shrink: number): Trial;
}

/** An image to time kernels on. */
export function noiseImage({ width, height }: Size, channels: Channels): Image {
  const random = seededRandom(1);
  const words = new Uint32Array(Math.ceil((width * height * channels) / 4)).map(() => 2 ** 32 * random());
  return { data: new Uint8Array(words.buffer, 0, width * height * channels), width, height, channels };
}

/** Only the kernels are timed, so one word of the result is enough to read back. */
const ONE_WORD = [new Uint32Array(1)];

export function resizeTrial(image: Image, options: ResizeOptions): Trial {
  const plan = planResize(image, resizeSettings(image, options));
  return (backend) => backend.timeKernels(resizeTask, { image, plan }, ONE_WORD);
}

export function hogTrial(image: Image, options: HogOptions = {}): Trial {
  const plan = planHog(image, hogSettings(options));
  return (backend) => backend.timeKernels(hogTask, { image, plan }, ONE_WORD);
}

export function estimateTrial(image: Image, options: EstimateOptions = {}): Trial {
  const plan = planEstimate(image, estimateSettings(options));
  return (backend) => backend.timeKernels(estimateTask, { image, plan }, ONE_WORD);
}

function fullHd(shrink: number, times: number, channels: Channels): Image {
  return noiseImage({ width: (1920 * times) / shrink, height: (1080 * times) / shrink }, channels);
}

export const TUNABLE_KERNELS: Readonly<Record<string, TunableKernel>> = {
  estimate: {
    candidates: ESTIMATE_SHAPES,
    // Each pixel past the first 32 is a whole window, so this shrinks faster.
    trial: (shrink) =>
      estimateTrial(noiseImage({ width: 32 + 480 / shrink, height: 32 + Math.floor(480 / shrink ** 2) }, 1)),
  },
  resize: {
    candidates: RESIZE_SHAPES,
    trial: (shrink) => resizeTrial(fullHd(shrink, 4, 3), { width: 5120 / shrink, antialias: false }),
  },
  resizeRows: {
    candidates: RESIZE_ROWS_SHAPES,
    trial: (shrink) => resizeTrial(fullHd(shrink, 2, 3), { width: 640 / shrink }),
  },
  hogCells: { candidates: HOG_CELLS_SHAPES, trial: (shrink) => hogTrial(fullHd(shrink, 1, 1)) },
  hogBlocks: { candidates: HOG_BLOCKS_SHAPES, trial: (shrink) => hogTrial(fullHd(shrink, 1, 1)) },
};
