import type { Backend, Job, Plane, Task } from "./backend.ts";
import { inBands } from "./bands.ts";
import { checkImage, type Image, type ImageInput, rowsOf } from "./image.ts";
import {
  isTooDeep,
  planResize,
  type ResizeOptions,
  type ResizePlan,
  type ResizeSettings,
  resizeSettings,
  resizeSteps,
  scaledResolution,
} from "./resize_plan.ts";
import { packTaps, type Range, reachOf, sliceTaps } from "./resize_taps.ts";

/** Some of a target's rows, and how to make them from only the source rows that they blend. */
export interface ResizeBand {
  readonly sourceRows: Range;
  readonly plan: ResizePlan;
}

/** Cuts a band of target rows from a plan. `job.resize(thoseSourceRows, band.plan)` gives that band of the whole. */
function resizeBand(plan: ResizePlan, targetRows: Range): ResizeBand {
  const sourceRows = reachOf(plan.rows, targetRows);
  return { sourceRows, plan: { ...plan, rows: sliceTaps(plan.rows, targetRows, sourceRows.first) } };
}

/**
 * Resizes a whole plane as a stage of another pipeline.
 * It takes one step, and so equals `resize` except for the extreme shapes of `resizeSteps`.
 */
export function resizePlane<H>(job: Job<H>, image: Plane<H>, options: ResizeOptions): Plane<H> {
  return job.resize(image, planResize(image, resizeSettings(image, options)));
}

/** What a multiplication costs in the kernels, and what a byte costs to send to a thread or back. */
const NANOSECONDS_A_TAP = 0.12;
const NANOSECONDS_A_BYTE = 0.5;

/** The time that a thread would take off the caller: nothing, where copying the pixels costs as much as the work. */
function nanosecondsOf({ data, width, channels }: Image, { columns, rows }: ResizePlan): number {
  const taps = rows.count * channels * (width * rows.span + columns.count * columns.span);
  const bytes = data.length + rows.count * columns.count * channels;
  return Math.max(0, taps * NANOSECONDS_A_TAP - bytes * NANOSECONDS_A_BYTE);
}

export const resizeTask: Task<{ image: Image; plan: ResizePlan }> = {
  name: "resize",
  nanoseconds: ({ image, plan }) => nanosecondsOf(image, plan),
  run(job, { image, plan }, outputs) {
    // Two taps skip most rows of a large source, and copying those would take longer than all the rest.
    const { runs, packed } = packTaps(plan.rows);
    const data = job.uploadJoined(runs.map(({ first, end }) => rowsOf(image, first, end).data));
    const height = runs.reduce((sum, { first, end }) => sum + end - first, 0);
    return job.read(job.resize({ ...image, data, height }, { ...plan, rows: packed }).data, ...outputs);
  },
};

function blankImage(width: number, height: number, { channels }: Image): Image {
  return { data: new Uint8Array(width * height * channels), width, height, channels };
}

async function resizeInBands(backend: Backend, image: Image, settings: ResizeSettings): Promise<Image> {
  const whole = planResize(image, settings);
  const target = blankImage(settings.width, settings.height, image);
  const pitch = image.width * image.channels;
  const touched = Math.min(image.height, target.height * whole.rows.span) * pitch;
  // A kernel may hold all the blended rows, at two bytes a value.
  const bytes = Math.max(touched, target.data.length, whole.coarse ? 0 : 2 * target.height * pitch);
  await inBands(backend, { rows: target.height, nanoseconds: nanosecondsOf(image, whole), bytes }, (first, end) => {
    const { sourceRows, plan } = resizeBand(whole, { first, end });
    const input = { image: rowsOf(image, sourceRows.first, sourceRows.end), plan };
    return backend.run(resizeTask, input, [rowsOf(target, first, end).data]);
  });
  return target;
}

/** Copies as many columns as the narrower image has. */
function copyColumns(from: Image, fromColumn: number, to: Image, toColumn: number): void {
  const bytes = Math.min(from.width, to.width) * from.channels;
  for (let y = 0; y < from.height; y++) {
    const start = (y * from.width + fromColumn) * from.channels;
    to.data.set(from.data.subarray(start, start + bytes), (y * to.width + toColumn) * to.channels);
  }
}

/** Changes only the height, in strips of columns, where no band of rows would be small enough. */
async function resizeInStrips(backend: Backend, image: Image, settings: ResizeSettings): Promise<Image> {
  const target = blankImage(image.width, settings.height, image);
  await inBands(backend, { rows: image.width, nanoseconds: 0, bytes: image.data.length }, async (first, end) => {
    const strip = blankImage(end - first, image.height, image);
    copyColumns(image, first, strip, 0);
    copyColumns(await resizeInBands(backend, strip, { ...settings, width: strip.width }), 0, target, first);
  });
  return target;
}

export async function resize(backend: Backend, input: ImageInput, options: ResizeOptions = {}): Promise<Image> {
  const source = checkImage(input);
  let image = source;
  for (const step of resizeSteps(source, resizeSettings(source, options))) {
    image = await (isTooDeep(image, step) ? resizeInStrips : resizeInBands)(backend, image, step);
  }
  if (image === source) return { ...source, data: source.data.slice() };
  return { ...image, ...scaledResolution(source, image) };
}
