// What a worker does, in any runtime.
import { transfer } from "comlink";
import type { Backend } from "../core/backend.ts";
import { buffersOf } from "../core/buffers.ts";
import { TASKS } from "../core/tasks.ts";
import type { Reply, Request } from "../core/threads.ts";
import type { Recorder } from "../gpu/recorder.ts";

/** The caller's compiled kernels, optimised code included; or where Dawn is, for a device of the worker's own. */
export type Setup =
  { readonly module: WebAssembly.Module } | { readonly dawn: string; readonly shapes: Recorder["shapes"] };

export interface Server {
  setUp(setup: Setup): void;
  serve(request: Request): Promise<Reply>;
}

export function server(open: (setup: Setup) => Promise<Backend>): Server {
  let backend: Promise<Backend>;
  return {
    setUp(setup) {
      // A failure is reported by each request.
      (backend = open(setup)).catch(() => {});
    },
    async serve({ task, input, outputBytes }) {
      const outputs = outputBytes.map((bytes) => new Uint8Array(bytes));
      const result = await (
        await backend
      ).run(
        TASKS.find(({ name }) => name === task)!,
        input as never,
        outputs,
      );
      const reply = { result, outputs };
      return transfer(reply, buffersOf(reply));
    },
  };
}
