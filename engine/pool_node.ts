import type { Endpoint } from "comlink";
import { MessageChannel, Worker } from "node:worker_threads";
import { WORKER_SOURCE } from "../assembly/generated/worker_node.ts";
import type { Pool } from "../core/threads.ts";
import { type Spawn, startPool } from "./pool.ts";
import type { Setup } from "./worker.ts";

const spawn: Spawn = (crashed) => {
  // A channel of our own, since Deno walks every pixel of each message on a worker's port.
  const { port1, port2 } = new MessageChannel();
  // The process's own flags, such as a loader, would only slow each worker's start.
  const worker = new Worker(WORKER_SOURCE, { eval: true, execArgv: [], workerData: port2, transferList: [port2] });
  worker.on("error", crashed);
  return {
    endpoint: port1 as unknown as Endpoint,
    hold: (busy) => [worker, port1].forEach((handle) => (busy ? handle.ref() : handle.unref())),
    terminate: () => void worker.terminate(),
  };
};

export function startNodePool(threads: number, setup: Setup): Pool {
  return startPool(spawn, threads, setup);
}
