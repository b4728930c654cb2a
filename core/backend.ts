import type { EstimatePlan } from "./estimate_plan.ts";
import type { HogPlan } from "./hog_plan.ts";
import type { Channels, Image, Size } from "./image.ts";
import type { ResizePlan } from "./resize_plan.ts";

export type BackendName = "reference" | "wasm" | "gpu";

/** An 8-bit image in a backend's memory. `H` is that backend's handle, which pipelines pass on and never look into. */
export interface Plane<H> extends Size {
  readonly data: H;
  readonly channels: Channels;
}

/** An image of even contrast, and two 16-bit sums for each of its cells: of the size of the detail, and of the grays. */
export interface Contrast<H> {
  readonly image: Plane<H>;
  readonly sums: H;
}

/** The bytes of an enhanced image and of its mask. */
export interface Rendering<H> {
  readonly image: H;
  readonly mask: H;
}

/** What exists three times. Each call is synchronous, and allocates its result. */
export interface Kernels<H> {
  /** The SMQT codes of a whole gray image, shifted up to fill 8 bits. They may replace the image. */
  smqt(image: Plane<H>, levels: number): Plane<H>;
  /** Four float32 planes of `plan.rows.count` rows and `plan.columns.cells` columns; only distinct windows are set. */
  estimate(image: Plane<H>, plan: EstimatePlan): H;
  /** Blends rows, then columns, by the plan's taps. */
  resize(image: Plane<H>, plan: ResizePlan): Plane<H>;
  /** The normalised blocks of HOG, as float32. */
  hog(image: Plane<H>, plan: HogPlan): H;
  /** Evens out the brightness and contrast of a gray image whose sides are whole cells. */
  contrast(image: Plane<H>): Contrast<H>;
  /** Applies to each block of such an image the filter of the bank that `filters` names. */
  matchedFilter(image: Plane<H>, filters: Int32Array): Plane<H>;
  /** Draws a filter response as ridges that fade where `depth`, an image of the same size, is low. */
  render(response: Plane<H>, depth: Plane<H>, binary: boolean): Rendering<H>;
  /** Uploads several arrays as one, end to end. */
  uploadJoined(parts: readonly Uint8Array[]): H;
}

/** A backend's kernels and memory for the length of one task. All handles end with the task. */
export interface Job<H> extends Kernels<H> {
  upload(data: ArrayBufferView): H;
  /** Fills each target in turn from the handle's bytes. Reads that start together share one round trip. */
  read(handle: H, ...targets: ArrayBufferView[]): Promise<void>;
}

/**
 * A pipeline, written once for all backends. It may run on another thread, so its input and result must be cloneable,
 * and it must be listed in `tasks.ts`. Large results go through `job.read` into `outputs`, which saves a copy.
 */
export interface Task<Input, Result = void> {
  readonly name: string;
  /** About how long one WASM thread takes, which decides whether threads pay. */
  nanoseconds(input: Input): number;
  /** How long a new worker runs it slowly, if it has much JavaScript to optimise. */
  readonly warmUpNanoseconds?: number;
  run<H>(job: Job<H>, input: Input, outputs: readonly ArrayBufferView[]): Promise<Result>;
}

/** The size of a piece of work. */
export interface Workload {
  /** About how long one WASM thread takes. */
  readonly nanoseconds: number;
  /** The size of its largest buffer. */
  readonly bytes: number;
  /** The share of it that each further band repeats, where bands overlap. */
  readonly overlap?: number;
}

export interface Backend {
  readonly name: BackendName;
  /** How many tasks are worth having under way at once. */
  readonly concurrency: number;
  /** Into how many tasks a piece of work is best cut. */
  parts(work: Workload): number;
  /** Hears that overlapping tasks of this length in all are coming. */
  expect?(nanoseconds: number): void;
  /** Runs a task. A task must not wait for another one. */
  run<Input, Result>(task: Task<Input, Result>, input: Input, outputs: readonly ArrayBufferView[]): Promise<Result>;
  dispose(): void;
}

/** Copies an image to a backend. */
export function uploadImage<H>(job: Job<H>, { data, width, height, channels }: Image): Plane<H> {
  return { data: job.upload(data), width, height, channels };
}

/** The bytes of a typed array, shared. */
export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** Fills each target in turn from `source`: the last step of every backend's `read`. */
export function scatter(source: Uint8Array, targets: readonly ArrayBufferView[]): void {
  let at = 0;
  for (const target of targets) bytesOf(target).set(source.subarray(at, (at += target.byteLength)));
}

/** The bytes of all `parts`, end to end: in `target` if there is one, else in a new array unless there is only one part. */
export function join(parts: readonly Uint8Array[], target?: Uint8Array): Uint8Array {
  if (!target && parts.length === 1) return parts[0];
  const joined = target ?? new Uint8Array(lengthOf(parts));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** The bytes in all `parts`. */
export function lengthOf(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}
