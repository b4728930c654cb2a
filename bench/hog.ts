// HOG beside native OpenCV and scikit-image: 9 bins, cells of 8, blocks of 2, L2-Hys.
import { engineOn } from "../engine/engine.ts";
import { hogTrial, noiseImage } from "../gpu/tuning_kernels.ts";
import { type Channels, createEngine } from "../mod.ts";
import { hardwareGpu } from "./backends.ts";
import { plot } from "./chart.ts";
import { medians, printTable } from "./measure.ts";
import { besidePeers, nameOf, timePython } from "./resize_peers.ts";

const OPTIONS = { blockSize: 2 };
/** Channels, width and height. */
const CPU_IMAGES: readonly [Channels, number, number][] = [
  [1, 64, 128],
  [1, 640, 480],
  [3, 640, 480],
];
/** Multiples of 160x120. */
const SWEEP = [1, 2, 4, 8, 16, 32];

export async function run(): Promise<void> {
  const wasm = await createEngine({ backend: "wasm", threads: 1 });
  const rows = [];
  for (const [channels, width, height] of CPU_IMAGES) {
    const image = noiseImage({ width, height }, channels);
    const ours = await medians({ ridgekit: () => wasm.hog(image, OPTIONS) });
    const ms: Record<string, number> = {
      ...ours,
      ...timePython("opencv_hog", image),
      ...timePython("skimage_hog", image),
    };
    plot(`HOG, ${nameOf(image)}, against native OpenCV`, ms.ridgekit, ms["native OpenCV"]);
    rows.push({ name: nameOf(image), ...besidePeers(ms) });
  }
  printTable("hog: ms on one thread, copies included", rows);

  const gpu = await hardwareGpu();
  if (gpu) {
    const engine = engineOn(gpu);
    const sweep = [];
    for (const n of SWEEP) {
      const image = noiseImage({ width: 160 * n, height: 120 * n }, 1);
      const ms = await medians({ wasm: () => wasm.hog(image, OPTIONS), gpu: () => engine.hog(image, OPTIONS) });
      const kernels = await hogTrial(image, OPTIONS)(gpu);
      sweep.push({ name: nameOf(image), ...ms, "wasm / gpu": ms.wasm / ms.gpu, "gpu kernels": kernels });
    }
    printTable(`hog, host to host: ms on one WASM thread and on ${gpu.gpu.adapter}`, sweep);
    engine.dispose();
  }
  wasm.dispose();
}
