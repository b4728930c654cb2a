import { NODE } from "../engine/platform_node.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { openGpu } from "../gpu/device.ts";

/** A new backend on a hardware GPU. A software adapter's time is not a GPU time, so it gets none. */
export async function hardwareGpu(): Promise<GpuBackend | undefined> {
  try {
    return new GpuBackend(await openGpu(await NODE.webgpu(), { hardwareOnly: true }));
  } catch (error) {
    console.log(`No GPU figures: ${(error as Error).message}`);
  }
}
