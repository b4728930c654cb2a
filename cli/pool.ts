import { extname } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Semaphore } from "async-mutex";
import { Piscina } from "piscina";
import { buffersOf } from "../core/buffers.ts";
import type { Engine } from "../mod.ts";
import { PIXEL_BUDGET } from "./costs.ts";
import type { Operation, Recipe } from "./operation.ts";
import type { Runner } from "./runner.ts";
import { pixelsHeld } from "./steps.ts";
import type { Reply, Request } from "./worker.ts";

/** Images under way for each worker: one being decoded, one encoded, and two with the GPU or in a queue. */
const LANES_A_WORKER = 4;
/** The pixel budget is counted in this many shares, since each release of a semaphore loops over its free units. */
const SHARES = 256;

export interface PoolOptions {
  readonly recipe: Recipe;
  readonly operation: Operation;
  /** The main thread's: it computes everything if it is a GPU, else the large images. */
  readonly engine: Engine;
  readonly workers: number;
  /** A guess at the size of an image, until one has been read. */
  readonly pixels: number;
}

function startPool({ recipe, workers }: PoolOptions): Piscina {
  // worker.ts in the source, worker.js once built.
  const filename = new URL(`worker${extname(import.meta.url)}`, import.meta.url).href;
  // From source, a worker has to register the TypeScript loader for itself.
  const loader = (): string =>
    `data:text/javascript,import { register } from "${import.meta.resolve("tsx/esm/api")}"; register();`;
  // Node 20 can abort if a worker ends while its optimiser runs in the background. With all cores busy, that is no loss.
  setFlagsFromString("--no-concurrent-recompilation");
  return new Piscina({
    filename,
    workerData: recipe,
    minThreads: workers,
    maxThreads: workers,
    // Pixels live outside this heap. Left alone, V8 keeps doubling it over the first thousands of images.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
    execArgv: filename.endsWith(".ts") ? ["--import", loader()] : undefined,
  });
}

/** Runs images through a pool of workers, holding a bounded number of pixels. */
export function poolRunner(options: PoolOptions): Runner {
  const { operation, engine, workers } = options;
  const pool = startPool(options);
  const backend = engine.backend === "gpu" ? undefined : engine.backend;
  // A size is known only once the image is decoded. So images are let in by the size of the one before, with room for
  // the next to be decoded meanwhile, and go on to be computed by their own.
  const [admitted, computing] = [new Semaphore(2 * SHARES), new Semaphore(SHARES)];
  const weigh = (pixels: number): number => Math.min(Math.ceil((SHARES * pixels) / PIXEL_BUDGET), SHARES);
  let lastPixels = options.pixels;

  async function ask(request: Request): Promise<Reply> {
    const reply: Reply = await pool.run(request, { transferList: buffersOf(request) as never });
    if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
    return reply;
  }

  const finish: Runner["process"] = async (work) => {
    const { done, image } = await ask({ work, backend });
    const pixels = (lastPixels = done?.pixels ?? pixelsHeld(operation, image!));
    if (!image) return done!;
    return computing.runExclusive(async () => {
      const result = await operation.compute(engine, image);
      const facts = operation.facts(result);
      await ask({ work, image, result });
      return { backend: engine.backend, facts, pages: image.pages, pixels };
    }, weigh(pixels));
  };

  return {
    lanes: workers * (backend ? 2 : LANES_A_WORKER),
    process: (work) => admitted.runExclusive(() => finish(work), weigh(lastPixels)),
    async close() {
      engine.dispose();
      await pool.destroy();
    },
  };
}
