import { type Backend, type Job, type Plane, type Task, uploadImage } from "./backend.ts";
import { inBands } from "./bands.ts";
import {
  type EstimateOptions,
  type EstimatePlan,
  type EstimateSettings,
  estimateSettings,
  planEstimate,
  type WindowSize,
  windowStart,
} from "./estimate_plan.ts";
import { asGray } from "./gray.ts";
import { type Image, type ImageInput, rowsOf, type Size } from "./image.ts";
import { automaticWindow, windowSurvey } from "./period.ts";

export const MAP_NAMES = ["peak", "omegaX", "omegaY", "quality"] as const;

/** Four maps of `width` by `height` cells, row by row. All four are 0 where a window holds no wave. */
export interface Estimate extends Size {
  /** The side of the windows, in pixels. */
  readonly window: WindowSize;
  /** The amplitude of the dominant wave, in SMQT codes. */
  readonly peak: Float32Array;
  /** Its frequency to the right, in radians a pixel. */
  readonly omegaX: Float32Array;
  /** Its frequency downwards, in radians a pixel. */
  readonly omegaY: Float32Array;
  /** Its share of the power of all peaks: under 0.15 for noise, over 0.9 for clean ridges. */
  readonly quality: Float32Array;
}

/** Maps of zeros, of the size that a plan fills. */
export function emptyEstimate({ columns, rows, window }: EstimatePlan): Estimate {
  const [peak, omegaX, omegaY, quality] = MAP_NAMES.map(() => new Float32Array(columns.cells * rows.cells));
  return { width: columns.cells, height: rows.cells, window, peak, omegaX, omegaY, quality };
}

function mapRows(maps: Estimate, first: number, count: number): Float32Array[] {
  return MAP_NAMES.map((name) => maps[name].subarray(first * maps.width, (first + count) * maps.width));
}

/** Copies the outermost distinct windows to the cells that share them. */
function fillEdges(maps: Estimate, { columns, rows }: EstimatePlan): Estimate {
  const { width, height } = maps;
  const [left, right, bottom] = [columns.first, columns.first + columns.count - 1, rows.first + rows.count - 1];
  for (const name of MAP_NAMES) {
    const map = maps[name];
    for (let row = rows.first * width; row <= bottom * width; row += width) {
      for (let at = row, value = map[row + left]; at < row + left; at++) map[at] = value;
      for (let at = row + right + 1, value = map[row + right]; at < row + width; at++) map[at] = value;
    }
    for (let y = 0; y < rows.first; y++) map.copyWithin(y * width, rows.first * width, (rows.first + 1) * width);
    for (let y = bottom + 1; y < height; y++) map.copyWithin(y * width, bottom * width, (bottom + 1) * width);
  }
  return maps;
}

/** Estimates a gray plane as a stage of another pipeline, and reads the maps back. */
export async function estimatePlane<H>(job: Job<H>, image: Plane<H>, settings: EstimateSettings): Promise<Estimate> {
  const plan = planEstimate(image, settings);
  const maps = emptyEstimate(plan);
  await job.read(job.estimate(image, plan), ...mapRows(maps, plan.rows.first, plan.rows.count));
  return fillEdges(maps, plan);
}

/** A window takes about a nanosecond a pixel. */
function nanosecondsOf({ columns, rows, window }: EstimatePlan): number {
  return columns.count * rows.count * window * window;
}

export const estimateTask: Task<{ image: Image; plan: EstimatePlan }> = {
  name: "estimate",
  nanoseconds: ({ plan }) => nanosecondsOf(plan),
  run: (job, { image, plan }, outputs) => job.read(job.estimate(uploadImage(job, image), plan), ...outputs),
};

export async function estimate(backend: Backend, input: ImageInput, options: EstimateOptions = {}): Promise<Estimate> {
  estimateSettings(options);
  const image = asGray(input);
  const survey = windowSurvey(image, options);
  const automatic = automaticWindow(image, survey && (await estimate(backend, image, survey)));
  const plan = planEstimate(image, estimateSettings(options, automatic));
  const maps = emptyEstimate(plan);
  const { rows, stride, window } = plan;
  const bytes = Math.max(image.data.length, MAP_NAMES.length * maps.peak.byteLength);

  await inBands(backend, { rows: rows.count, nanoseconds: nanosecondsOf(plan), bytes }, (first, end) => {
    const top = windowStart(rows.first + first, image.height, plan);
    const bottom = windowStart(rows.first + end - 1, image.height, plan) + window;
    const count = end - first;
    const band = { ...plan, rows: { cells: count, first: 0, count, origin: rows.origin + first * stride - top } };
    const outputs = mapRows(maps, rows.first + first, count);
    return backend.run(estimateTask, { image: rowsOf(image, top, bottom), plan: band }, outputs);
  });
  return fillEdges(maps, plan);
}
