import { Worker } from "node:worker_threads";
import { WORKER_SOURCE } from "../assembly/generated/worker_node.ts";
import type { Pool } from "../core/threads.ts";
import { endpointOf } from "./endpoint_node.ts";
import { startPool } from "./pool.ts";
import type { Setup } from "./worker.ts";

export function startNodePool(threads: number, setup: Setup): Pool {
  return startPool(
    (crashed) => {
      // The process's own flags, such as a loader, would only slow each worker's start.
      const worker = new Worker(WORKER_SOURCE, { eval: true, execArgv: [] }).on("error", crashed);
      return {
        endpoint: endpointOf(worker),
        hold: (busy) => (busy ? worker.ref() : worker.unref()),
        terminate: () => void worker.terminate(),
      };
    },
    threads,
    setup,
  );
}
