/** A device, and what it is. */
export interface Gpu {
  readonly device: GPUDevice;
  /** Vendor, architecture and device, as far as the runtime tells them. */
  readonly adapter: string;
  /** Whether a CPU is standing in for a GPU. */
  readonly software: boolean;
  /** Gives the device up, unless it is the caller's. */
  close(): void;
}

/** Some runtimes do not flag these as fallback adapters. */
const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|basic render/i;

function describe(info: GPUAdapterInfo | undefined): Pick<Gpu, "adapter" | "software"> {
  const words = [info?.vendor, info?.architecture, info?.device].filter(Boolean);
  // Deno gives numbers, and the card's name only as the description. Dawn's description is the driver's version.
  if (info?.description && /^\d*$/.test(info.device) && !info.architecture) words.push(info.description);
  const adapter = words.join(" ") || "unnamed adapter";
  return { adapter, software: Boolean(info?.isFallbackAdapter) || SOFTWARE_NAMES.test(adapter) };
}

/** Wraps the caller's own device. */
export function borrowGpu(device: GPUDevice): Gpu {
  return { device, ...describe(device.adapterInfo), close() {} };
}

/** Opens the fastest adapter. All kernels work within the default limits, and use more workgroup memory if offered. */
export async function openGpu(webgpu: GPU, { hardwareOnly }: { hardwareOnly: boolean }): Promise<Gpu> {
  const adapter = await webgpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("WebGPU found no adapter: this machine has no GPU, or lacks its driver");
  const description = describe(adapter.info);
  if (hardwareOnly && description.software) throw new Error(`${description.adapter} is a software adapter`);
  const { maxComputeWorkgroupStorageSize } = adapter.limits;
  const device = await adapter.requestDevice({ label: "ridgekit", requiredLimits: { maxComputeWorkgroupStorageSize } });
  return { device, ...description, close: () => device.destroy() };
}

/** Milliseconds for an idle device to answer. A stall only adds time, so this is the least of a few tries. */
export async function roundTrip(device: GPUDevice): Promise<number> {
  let least = Infinity;
  for (let i = 0; i < 3; i++) {
    const start = performance.now();
    await device.queue.onSubmittedWorkDone();
    least = Math.min(least, performance.now() - start);
  }
  return least;
}
