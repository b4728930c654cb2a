import { WORKER_SOURCE } from "../assembly/generated/worker_web.ts";
import type { Pool } from "../core/threads.ts";
import { startPool } from "./pool.ts";
import type { Setup } from "./worker.ts";

let url: string | undefined;

export function startWebPool(threads: number, setup: Setup): Pool {
  const script = (url ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
  return startPool(
    (crashed) => {
      const worker = new Worker(script);
      worker.addEventListener("error", crashed);
      return { endpoint: worker, terminate: () => worker.terminate() };
    },
    threads,
    setup,
  );
}
