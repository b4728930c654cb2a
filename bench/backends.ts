import { NODE } from "../engine/platform_node.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { openGpu } from "../gpu/device.ts";
import { TUNABLE_KERNELS } from "../gpu/tuning_kernels.ts";

/** A new backend on a hardware GPU. A software adapter's time is not a GPU time, so it gets none. */
export async function hardwareGpu(): Promise<GpuBackend | undefined> {
  try {
    return new GpuBackend(await openGpu(await NODE.webgpu(), { hardwareOnly: true }));
  } catch (error) {
    console.log(`No GPU figures: ${(error as Error).message}`);
  }
}

/** An idle GPU drops to a fraction of its clock, and small jobs do not raise it. CUDA's start does, so we match that. */
export async function wake(gpu: GpuBackend): Promise<void> {
  await TUNABLE_KERNELS.estimate.trial(1)(gpu);
}
