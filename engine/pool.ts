// Comlink carries the calls. Pool libraries were no use here: each either holds a process open, needs permissions in
// Deno, or loads its worker from a file that a bundler would leave behind.
import { type Endpoint, transfer, wrap } from "comlink";
import type { Pool } from "../assembly/host/threads.ts";
import type { Reply, serve } from "../assembly/host/worker.ts";

/** A running worker. */
export interface Thread {
  readonly endpoint: Endpoint;
  /** Says whether the worker should keep the process alive. */
  hold?(busy: boolean): void;
  terminate(): void;
}

/** Starts a worker, which calls `crashed` if it fails. */
export type Spawn = (crashed: (cause: unknown) => void) => Thread;

/** Gives each request to the worker that has the fewest. */
export function startPool(spawn: Spawn, threads: number): Pool {
  let crash: Error | undefined;
  const waiting = new Set<(error: Error) => void>();
  function crashed(cause: unknown): void {
    crash = new Error("A worker thread failed; createEngine({ threads: 1 }) needs none", { cause });
    for (const reject of waiting) reject(crash);
  }
  const workers = Array.from({ length: threads }, () => {
    const thread = spawn(crashed);
    const call = wrap<typeof serve>(thread.endpoint);
    thread.hold?.(false);
    return { thread, call, load: 0 };
  });

  return {
    run(request, buffers) {
      if (crash) return Promise.reject(crash);
      const worker = workers.reduce((best, other) => (other.load < best.load ? other : best));
      worker.load++;
      worker.thread.hold?.(true);
      return new Promise<Reply>((resolve, reject) => {
        waiting.add(reject);
        worker
          .call(transfer(request, buffers))
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }).finally(() => {
        worker.load--;
        worker.thread.hold?.(worker.load > 0);
      });
    },
    close: () => workers.forEach(({ thread }) => thread.terminate()),
  };
}
