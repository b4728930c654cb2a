import { wasmBackend } from "../assembly/host/backend.ts";
import { compileKernels } from "../assembly/host/module.ts";
import { threadedBackend } from "../assembly/host/threads.ts";
import type { Backend, BackendName } from "../core/backend.ts";
import { checkChoice, checkInteger, show } from "../core/check.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { borrowGpu, openGpu } from "../gpu/device.ts";
import { referenceBackend } from "../reference/backend.ts";
import type { Platform } from "./platform.ts";

export const BACKEND_CHOICES = ["auto", "reference", "wasm", "gpu"] as const;
const MAX_THREADS = 256;

export interface BackendOptions {
  /** `auto`, the default, takes a hardware GPU where there is one, else WASM. A named backend never falls back. */
  readonly backend?: BackendName | "auto";
  /** The most threads for WASM. Default: one a core. They start only when there is enough work to repay it. */
  readonly threads?: number;
  /** Your own WebGPU device to run on. The engine never destroys it. */
  readonly device?: GPUDevice;
}

/** Checks the options, and opens the backend that they ask for. */
export async function openBackend(platform: Platform, options: BackendOptions): Promise<Backend> {
  const choice = checkChoice("backend", options.backend ?? "auto", BACKEND_CHOICES);
  const { device, threads } = options;
  if (threads !== undefined) checkInteger("threads", threads, 1, MAX_THREADS);

  async function openWasm(): Promise<Backend> {
    const [module, count] = await Promise.all([compileKernels(), threads ?? platform.cores()]);
    return count > 1 ? threadedBackend(module, count, () => platform.startPool(count)) : wasmBackend(module);
  }
  const findGpu = async (): Promise<Backend> =>
    new GpuBackend(await openGpu(await platform.webgpu(), { hardwareOnly: choice === "auto" }));

  if (device !== undefined) {
    if (typeof device?.createBuffer !== "function")
      throw new TypeError(`device must be a GPUDevice, but is ${show(device)}`);
    checkChoice("With a device, backend", choice, ["auto", "gpu"]);
    return new GpuBackend(borrowGpu(device));
  }
  if (choice === "reference") return referenceBackend();
  if (choice === "wasm") return openWasm();
  return choice === "gpu" ? findGpu() : findGpu().catch(openWasm);
}
