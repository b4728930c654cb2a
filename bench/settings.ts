// Looks for cliffs: the estimator's time at other windows, levels and strides, for each FFT operation.
import type { EstimateOptions } from "../core/estimate_plan.ts";
import { estimateTrial } from "../gpu/tuning_kernels.ts";
import { createEngine } from "../mod.ts";
import { hardwareGpu, wake } from "./backends.ts";
import { windowsOf } from "./estimate.ts";
import { medians, printTable } from "./measure.ts";
import { mosaic } from "./mosaic.ts";
import { loadPrints } from "./prints.ts";

/** Window, levels and stride. The first is the tuned case. */
const SETTINGS = [
  [32, 2, 1],
  [16, 2, 1],
  [64, 2, 1],
  [32, 0, 1],
  [32, 1, 1],
  [32, 3, 1],
  [32, 5, 1],
  [32, 8, 1],
  [32, 2, 8],
  [32, 8, 8],
  [32, 8, 16],
  [16, 8, 1],
  [64, 8, 1],
] as const;
/** Windows along a side: enough to fill a large GPU, and enough to time WASM. */
const GPU_SIDE = 400;
const WASM_SIDE = 100;

export async function run(folders: readonly string[]): Promise<void> {
  const prints = await loadPrints(folders);
  const wasm = await createEngine({ backend: "wasm", threads: 1 });
  const gpu = await hardwareGpu();
  const rows: Record<string, number>[] = [];
  for (const [window, levels, stride] of SETTINGS) {
    const options: EstimateOptions = { window, levels, stride };
    const [small, large] = [WASM_SIDE, GPU_SIDE].map((side) =>
      mosaic(prints, { width: window + side * stride, height: window + side * stride }),
    );
    const { ms } = await medians({ ms: () => wasm.estimate(small, options) });
    const row: Record<string, number> = { window, levels, stride, "wasm ns": (1e6 * ms) / windowsOf(small, options) };
    if (gpu) await wake(gpu);
    if (gpu) row["gpu ns"] = (1e6 * (await estimateTrial(large, options)(gpu))) / windowsOf(large, options);
    const [tuned = row] = rows;
    const operations = (n: number): number => n * n * Math.log2(n);
    for (const backend of gpu ? ["wasm", "gpu"] : ["wasm"]) {
      row[`${backend} cost`] =
        row[`${backend} ns`] / operations(window) / (tuned[`${backend} ns`] / operations(tuned.window));
    }
    rows.push(row);
  }
  printTable("estimate: ns a window, and the cost of an FFT operation against the first row", rows);
  gpu?.dispose();
}
