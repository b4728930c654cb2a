import { type Backend, bytesOf, type Task } from "../../core/backend.ts";
import { wasmBackend } from "./backend.ts";
import type { Reply, Request } from "./worker.ts";

/** Workers that serve requests, and that do not keep a process alive while idle. */
export interface Pool {
  run(request: Request, transfer: ArrayBuffer[]): Promise<Reply>;
  close(): void;
}

/** Starting workers costs about half of this. They start once this much work could have been shared. */
const START_NANOSECONDS = 150e6;
/** A smaller task costs as much to send as to do. */
const MIN_TASK_NANOSECONDS = 0.5e6;
/** Several bands a thread even out their differing costs. */
const BANDS_A_THREAD = 6;
const MIN_BAND_NANOSECONDS = 2e6;

/** Copies each view that is a part of a larger buffer, since cloning it would send the whole buffer. */
function compact(value: unknown, copies: ArrayBuffer[]): unknown {
  if (ArrayBuffer.isView(value)) {
    if (value.byteLength === value.buffer.byteLength) return value;
    const { buffer } = bytesOf(value).slice();
    copies.push(buffer);
    return new (value.constructor as new (buffer: ArrayBuffer) => ArrayBufferView)(buffer);
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => compact(item, copies));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, compact(item, copies)]));
}

/** The WASM backend, with tasks that overlap shared among workers once there is enough work to repay starting them. */
export function threadedBackend(module: WebAssembly.Module, threads: number, startPool: () => Promise<Pool>): Backend {
  const here = wasmBackend(module);
  let pool: Promise<Pool> | undefined;
  let underWay = 0;
  let shareable = 0;

  async function runThere<Input, Result>(
    task: Task<Input, Result>,
    input: Input,
    outputs: readonly ArrayBufferView[],
  ): Promise<Result> {
    const workers = await (pool ??= startPool());
    const copies: ArrayBuffer[] = [];
    const outputBytes = outputs.map((output) => output.byteLength);
    const reply = await workers.run({ module, task: task.name, input: compact(input, copies), outputBytes }, copies);
    outputs.forEach((output, i) => bytesOf(output).set(reply.outputs[i]));
    return reply.result as Result;
  }

  return {
    name: "wasm",
    // Each worker has its next task waiting.
    concurrency: 2 * threads,
    parts(work) {
      if (shareable < START_NANOSECONDS) shareable += work.nanoseconds;
      const bands = Math.min(BANDS_A_THREAD * threads, Math.floor(work.nanoseconds / MIN_BAND_NANOSECONDS));
      // A whole number of rounds, so that no thread idles through the last one.
      const even = bands > threads ? bands - (bands % threads) : bands;
      return Math.max(here.parts(work), shareable < START_NANOSECONDS ? 1 : even);
    },
    async run(task, input, outputs) {
      underWay++;
      try {
        // Lets the caller start the tasks that go with this one.
        await undefined;
        const nanoseconds = task.nanoseconds(input);
        if (underWay === 1 || nanoseconds < MIN_TASK_NANOSECONDS) return await here.run(task, input, outputs);
        shareable += nanoseconds;
        return await (shareable < START_NANOSECONDS ? here.run(task, input, outputs) : runThere(task, input, outputs));
      } finally {
        underWay--;
      }
    },
    dispose() {
      here.dispose();
      pool?.then(
        (workers) => workers.close(),
        () => {},
      );
    },
  };
}
