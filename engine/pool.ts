// Comlink carries the calls. The pool libraries do not fit a library: Piscina needs permissions in Deno and a worker
// file that bundlers leave behind, and workerpool holds a process open.
import { type Endpoint, transfer, wrap } from "comlink";
import type { Pool } from "../core/threads.ts";
import type { Server, Setup } from "./worker.ts";

/** A running worker. */
export interface Thread {
  readonly endpoint: Endpoint;
  /** Says whether the worker should keep the process alive. */
  hold?(busy: boolean): void;
  terminate(): void;
}

/** Starts a worker, which calls `crashed` if it fails. */
export type Spawn = (crashed: (cause: unknown) => void) => Thread;

/** Gives each request to the worker that has the fewest, once that one has room. */
export function startPool(spawn: Spawn, threads: number, setup: Setup): Pool {
  // A WASM worker needs only its next task at hand. One that feeds a GPU has several waiting on the device.
  const room = "module" in setup ? 2 : 16;
  const queue: (() => void)[] = [];
  const rejects = new Set<(error: Error) => void>();
  let crash: Error | undefined;

  function crashed(cause: unknown): void {
    crash = new Error("A worker thread failed; createEngine({ threads: 1 }) needs none", { cause });
    for (const reject of rejects) reject(crash);
  }
  const workers = Array.from({ length: threads }, () => {
    const thread = spawn(crashed);
    const remote = wrap<Server>(thread.endpoint);
    remote.setUp(setup).catch(crashed);
    thread.hold?.(false);
    return { thread, serve: remote.serve, load: 0 };
  });

  return {
    run: (request, buffers) =>
      new Promise((resolve, reject) => {
        if (crash) return reject(crash);
        rejects.add(reject);
        async function send(): Promise<void> {
          const worker = workers.reduce((best, other) => (other.load < best.load ? other : best));
          if (worker.load === room) return void queue.push(send);
          if (worker.load++ === 0) worker.thread.hold?.(true);
          await worker.serve(transfer(request, buffers)).then(resolve, reject);
          rejects.delete(reject);
          if (--worker.load === 0) worker.thread.hold?.(false);
          queue.shift()?.();
        }
        send();
      }),
    close: () => workers.forEach(({ thread }) => thread.terminate()),
  };
}
