import type { Backend, Task } from "../../core/backend.ts";
import { Arena } from "./arena.ts";
import { wasmJob } from "./job.ts";

/** Bands of this size keep an instance's memory small, whatever the image. */
const BAND_BYTES = 2 ** 22;
/** WASM memory never shrinks, so an instance that grew past this is dropped. */
const MAX_KEPT_BYTES = 2 ** 27;

/** Runs the pipelines on the WASM kernels, on the calling thread. */
export function wasmBackend(module: WebAssembly.Module): Backend {
  let arena: Arena | undefined;
  // Tasks take turns, since each has the whole arena.
  let lastTurn: Promise<unknown> = Promise.resolve();

  async function runNow<Input, Result>(
    task: Task<Input, Result>,
    input: Input,
    outputs: readonly ArrayBufferView[],
  ): Promise<Result> {
    const own = (arena ??= new Arena(await WebAssembly.instantiate(module)));
    try {
      return await task.run(wasmJob(own), input, outputs);
    } finally {
      own.releaseAll();
      if (own.size > MAX_KEPT_BYTES) arena = undefined;
    }
  }

  return {
    name: "wasm",
    concurrency: 1,
    parts: ({ bytes }) => Math.ceil(bytes / BAND_BYTES),
    run(task, input, outputs) {
      const result = lastTurn.then(() => runNow(task, input, outputs));
      const forget = (): void => {};
      lastTurn = result.then(forget, forget);
      return result;
    },
    dispose() {
      arena = undefined;
    },
  };
}
