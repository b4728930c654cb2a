// What a worker does, in any runtime. Each has an instance of its own, so no page needs headers for shared memory.
import type { Backend } from "../../core/backend.ts";
import { TASKS } from "../../core/tasks.ts";
import { wasmBackend } from "./backend.ts";

export interface Request {
  /** Shared with the caller's thread, optimised code included. */
  readonly module: WebAssembly.Module;
  readonly task: string;
  readonly input: unknown;
  readonly outputBytes: readonly number[];
}

export interface Reply {
  readonly result: unknown;
  readonly outputs: Uint8Array<ArrayBuffer>[];
}

let backend: Backend | undefined;

export async function serve({ module, task, input, outputBytes }: Request): Promise<Reply> {
  backend ??= wasmBackend(module);
  const outputs = outputBytes.map((bytes) => new Uint8Array(bytes));
  const result = await backend.run(
    TASKS.find(({ name }) => name === task)!,
    input as never,
    outputs,
  );
  return { result, outputs };
}
