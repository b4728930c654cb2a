import { type Backend, type Task, uploadImage } from "./backend.ts";
import { inBands } from "./bands.ts";
import { hogLength, type HogOptions, type HogPlan, hogSettings, type HogShape, hogShape, planHog } from "./hog_plan.ts";
import { checkImage, type Image, type ImageInput, rowsOf, type Size } from "./image.ts";
import { resize, resizePlane } from "./resize.ts";
import { resizeSettings, resizeSteps } from "./resize_plan.ts";

/** Histograms of oriented gradients, as scikit-image's `hog` gives them. */
export interface Hog {
  /** The feature vector: an array of `shape`, with the last index running fastest. */
  readonly data: Float32Array;
  readonly shape: HogShape;
}

/** A pixel takes about two nanoseconds, and a value of the result takes as long to make as to send back. */
function nanosecondsOf({ columns, rows, cellSize }: HogPlan): number {
  return 2 * columns * rows * cellSize ** 2;
}

export const hogTask: Task<{ image: Image; size?: Size; plan: HogPlan }> = {
  name: "hog",
  nanoseconds: ({ plan }) => nanosecondsOf(plan),
  run(job, { image, size, plan }, outputs) {
    const pixels = uploadImage(job, image);
    return job.read(job.hog(size ? resizePlane(job, pixels, size) : pixels, plan), ...outputs);
  },
};

/** Up to this size, resize and HOG are one task, and the resized image stays on the device. Past it, bands pay more. */
const MAX_RESIDENT_BYTES = 2 ** 26;

export async function hog(backend: Backend, input: ImageInput, options: HogOptions = {}): Promise<Hog> {
  const settings = hogSettings(options);
  const source = checkImage(input);
  const scaling = resizeSettings(source, options.size ?? { width: source.width, height: source.height });
  const size = { width: scaling.width, height: scaling.height };
  const plan = planHog(size, settings);
  const shape = hogShape(plan);
  const data = new Float32Array(hogLength(plan));
  const bytes = Math.max(size.width * size.height * source.channels, data.byteLength);

  const steps = resizeSteps(source, scaling).length;
  const blendedBytes = 2 * source.width * size.height * source.channels;
  if (steps === 1 && Math.max(bytes, source.data.length, blendedBytes) <= MAX_RESIDENT_BYTES) {
    await backend.run(hogTask, { image: source, size, plan }, [data]);
    return { data, shape };
  }

  const image = steps === 0 ? source : await resize(backend, source, size);
  const { cellSize, blockSize } = plan;
  const rowLength = data.length / shape[0];
  await inBands(backend, { rows: shape[0], nanoseconds: nanosecondsOf(plan), bytes }, (first, end) => {
    const rows = end - first + blockSize - 1;
    // The gradient needs one more row on each side.
    const top = Math.min(first, 1);
    const pixels = rowsOf(image, first * cellSize - top, Math.min((first + rows) * cellSize + 1, image.height));
    const outputs = [data.subarray(first * rowLength, end * rowLength)];
    return backend.run(hogTask, { image: pixels, plan: { ...plan, rows, top } }, outputs);
  });
  return { data, shape };
}
