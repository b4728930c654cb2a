import { wasmBackend } from "../assembly/host/backend.ts";
import { compileKernels } from "../assembly/host/module.ts";
import type { Backend, BackendName } from "../core/backend.ts";
import { checkChoice, checkInteger, show } from "../core/check.ts";
import { withThreads } from "../core/threads.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { borrowGpu, openGpu, roundTrip } from "../gpu/device.ts";
import type { TuningProfile } from "../gpu/tuning.ts";
import { referenceBackend } from "../reference/backend.ts";
import type { Platform } from "./platform.ts";

const BACKEND_CHOICES = ["auto", "reference", "wasm", "gpu"] as const;
const MAX_THREADS = 256;
/** Some runtimes hear from the GPU only on a timer, Deno's of 10 ms. WASM has finished a print by then. */
const MAX_ROUND_TRIP_MILLISECONDS = 8;

export interface EngineOptions {
  /** `auto`, the default, takes a hardware GPU that answers promptly, else WASM. A named backend never falls back. */
  readonly backend?: BackendName | "auto";
  /**
   * The most threads, which start only when there is enough work to repay it. Default: one a core for WASM, and one for
   * the GPU. With `backend: "gpu"` in Node, more threads feed `enhanceAll` to the GPU, each through a device of its own.
   */
  readonly threads?: number;
  /** Your own WebGPU device to run on. The engine never destroys it. */
  readonly device?: GPUDevice;
  /** Workgroup shapes for the GPU, from `engine.tune()` or `ridgekit tune` on the same adapter. */
  readonly tuning?: TuningProfile;
}

/** The GPU for `auto`. A tuning profile shows that the caller wants it, however slowly it answers. */
async function gpuThatPays(platform: Platform, { tuning }: EngineOptions): Promise<Backend> {
  const gpu = await openGpu(await platform.webgpu(), { hardwareOnly: true });
  if (tuning !== undefined || (await roundTrip(gpu.device)) < MAX_ROUND_TRIP_MILLISECONDS) return new GpuBackend(gpu);
  gpu.close();
  throw new Error(`${gpu.adapter} answers too slowly`);
}

/** Checks the options, and opens the backend that they ask for. */
export async function openBackend(platform: Platform, options: EngineOptions): Promise<Backend> {
  const choice = checkChoice("backend", options.backend ?? "auto", BACKEND_CHOICES);
  const { device, threads } = options;
  if (threads !== undefined) checkInteger("threads", threads, 1, MAX_THREADS);

  async function openWasm(): Promise<Backend> {
    const [module, count] = await Promise.all([compileKernels(), threads ?? platform.cores()]);
    const here = wasmBackend(module);
    return count > 1 ? withThreads(here, count, () => platform.startPool(count, { module })) : here;
  }

  if (device !== undefined) {
    if (typeof device?.createBuffer !== "function")
      throw new TypeError(`device must be a GPUDevice, but is ${show(device)}`);
    checkChoice("With a device, backend", choice, ["auto", "gpu"]);
    return new GpuBackend(borrowGpu(device));
  }
  if (choice === "reference") return referenceBackend();
  if (choice === "wasm") return openWasm();
  if (choice === "gpu") return new GpuBackend(await openGpu(await platform.webgpu(), { hardwareOnly: false }));
  return gpuThatPays(platform, options).catch(openWasm);
}

/** The backend for `enhanceAll`. One thread cannot keep a fast GPU busy, but more cost memory, so they are asked for. */
export function backendForBatches(platform: Platform, backend: Backend, options: EngineOptions): Backend {
  const { threads = 1, device } = options;
  const dawn = options.backend === "gpu" && threads > 1 && !device && platform.dawnUrl?.();
  if (!dawn) return backend;
  return withThreads(backend, threads, () =>
    platform.startPool(threads, { dawn, shapes: (backend as GpuBackend).shapes }),
  );
}
