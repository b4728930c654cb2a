import { WORKER_SOURCE } from "../assembly/generated/worker_web.ts";
import type { Pool } from "../assembly/host/threads.ts";
import { startPool } from "./pool.ts";

let url: string | undefined;

export function startWebPool(threads: number): Pool {
  const script = (url ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
  return startPool((crashed) => {
    const worker = new Worker(script);
    worker.addEventListener("error", crashed);
    return { endpoint: worker, terminate: () => worker.terminate() };
  }, threads);
}
