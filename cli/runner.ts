import { availableParallelism } from "node:os";
import type { DecodedImage } from "../io/mod.ts";
import { createEngine, type Engine } from "../mod.ts";
import { gpuPays, type JobSize, workersPay } from "./costs.ts";
import type { CommonFlags } from "./flags.ts";
import type { Operation, Recipe } from "./operation.ts";
import type { Item } from "./plan.ts";
import { type Done, pixelsHeld, readImage, type Work, writeOutputs } from "./steps.ts";

/** Takes images from file to file. */
export interface Runner {
  /** How many images to have under way at once. */
  readonly lanes: number;
  process(work: Work): Promise<Done>;
  close(): Promise<void>;
}

/** How many unreadable files to pass over in search of one to size the job by. */
const MAX_SAMPLES = 8;
/** Images. */
const LONG_JOB = 200;

interface Sample {
  readonly input: string;
  /** Kept even if it rejects, since a pipe can be read only once. */
  readonly reading: Promise<DecodedImage>;
  readonly image?: DecodedImage;
}

/** Decodes an image from the middle of the job. */
async function takeSample(items: readonly Item[], { flags }: Recipe): Promise<Sample> {
  const middle = items.length >> 1;
  for (let tried = 1; ; tried++) {
    const { input } = items[(middle + tried) % items.length];
    const reading = readImage(input, flags);
    const image = await reading.catch(() => undefined);
    if (image || tried === Math.min(items.length, MAX_SAMPLES)) return { input, reading, image };
  }
}

/** The library's `auto` always looks for a GPU, which takes longer than a small job. A profile asks for one. */
async function engineFor({ backend, threads, tuning: path }: CommonFlags, worthGpu: boolean): Promise<Engine> {
  const tuning = path === undefined ? undefined : await (await import("./text.ts")).readProfile(path);
  if (backend === "auto") backend = path !== undefined ? "gpu" : worthGpu ? "auto" : "wasm";
  return createEngine({ backend, threads, tuning });
}

export interface Job {
  readonly recipe: Recipe;
  readonly operation: Operation;
  /** All of the job's images. The backend goes by these, so that a resumed job finishes on the one that it began on. */
  readonly items: readonly Item[];
  /** How many are still to do. */
  readonly left: number;
}

/** Chooses a backend, and between the main thread and workers, by the size of the job. */
export async function openRunner({ recipe, operation, items, left }: Job): Promise<Runner> {
  const { name, flags } = recipe;
  const cores = flags.threads ?? availableParallelism();
  let sample: Sample | undefined = await takeSample(items, recipe);
  const size = sample.image ?? { width: 1, height: 1 };
  const [work, pixels] = [operation.work(size), pixelsHeld(operation, size)];
  const sizeOf = (images: number): JobSize => ({ name, work: images * work, pixels: images * pixels });

  const engine = await engineFor(flags, gpuPays(sizeOf(items.length), cores));
  // One sample can mislead, so a long job gets workers however small its images seem, and sooner if they are asked for.
  const isLong = left > (flags.threads ? MAX_SAMPLES * cores : LONG_JOB);
  if (left > 1 && cores > 1 && (isLong || workersPay(sizeOf(left), cores))) {
    const { poolRunner } = await import("./pool.ts");
    return poolRunner({ recipe, operation, engine, workers: Math.min(cores, left), pixels });
  }
  return {
    lanes: 1,
    async process(work) {
      const image = await (work.input === sample?.input ? sample.reading : readImage(work.input, flags));
      if (work.input === sample?.input) sample = undefined;
      const result = await operation.compute(engine, image);
      await writeOutputs(operation, recipe, { work, image, result });
      const facts = operation.facts(result);
      return { backend: engine.backend, facts, pages: image.pages, pixels: pixelsHeld(operation, image) };
    },
    close: async () => engine.dispose(),
  };
}
