// What work costs, roughly. These figures only choose where a job runs.
import type { OperationName } from "./operation.ts";

/**
 * Units a second on one WASM core and on a GPU. A unit is a pixel, or for `estimate` a 32x32 window. Where no GPU is
 * listed, reading and writing the files costs more than the kernel, so a GPU never repays its start. Enhancing on a GPU
 * is bound by the one thread that feeds it, so a few cores beat it.
 */
const SPEEDS: Record<OperationName, { readonly core: number; readonly gpu?: number }> = {
  enhance: { core: 35e6, gpu: 70e6 },
  estimate: { core: 1e6, gpu: 120e6 },
  resize: { core: 200e6 },
  hog: { core: 200e6 },
};

/** Pixels a second that one core decodes and encodes again. */
const CODEC_SPEED = 150e6;
/** Opening Dawn and compiling the shaders. */
const GPU_START_SECONDS = 1;
/** Starting a worker and warming up its code. */
const WORKER_START_SECONDS = 0.35;

/** Above this, an image is shared among the engine's threads instead of being one worker's. A slap has 2.4 million. */
export const LARGE_PIXELS = 4e6;
/** The most pixels being computed and written at once. A larger image goes alone. */
export const PIXEL_BUDGET = 48e6;

/** The size of a whole job. */
export interface JobSize {
  readonly name: OperationName;
  readonly work: number;
  readonly pixels: number;
}

/** Whether a GPU, from a cold start, would finish before WASM on `cores`. */
export function gpuPays({ name, work }: JobSize, cores: number): boolean {
  const { core, gpu } = SPEEDS[name];
  return gpu !== undefined && GPU_START_SECONDS + work / gpu < work / (core * cores);
}

/** Whether workers on `cores` would finish before the main thread alone. */
export function workersPay({ name, work, pixels }: JobSize, cores: number): boolean {
  const seconds = work / SPEEDS[name].core + pixels / CODEC_SPEED;
  return WORKER_START_SECONDS + seconds / cores < seconds;
}
