// The entry of a worker in Node and Deno. The build bundles it into text, so that it needs no file or permission.
import { expose } from "comlink";
import { workerData } from "node:worker_threads";
import { wasmBackend } from "../assembly/host/backend.ts";
import type { Backend } from "../core/backend.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { openGpu } from "../gpu/device.ts";
import { loadDawn } from "./dawn.ts";
import { server, type Setup } from "./worker.ts";

async function open(setup: Setup): Promise<Backend> {
  if ("module" in setup) return wasmBackend(setup.module);
  const backend = new GpuBackend(await openGpu(await loadDawn(setup.dawn), { hardwareOnly: false }));
  backend.shapes = setup.shapes;
  return backend;
}

expose(server(open), workerData);
