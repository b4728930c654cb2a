// Resize beside opencv-js, native OpenCV, pica, sharp, Pillow and a CUDA kernel.
import { engineOn } from "../engine/engine.ts";
import type { GpuBackend } from "../gpu/backend.ts";
import { noiseImage, resizeTrial } from "../gpu/tuning_kernels.ts";
import { type Channels, createEngine, type Engine, type Image, type Size } from "../mod.ts";
import { hardwareGpu, wake } from "./backends.ts";
import { plot } from "./chart.ts";
import { medians, printTable } from "./measure.ts";
import { baseline, PYTHON, runPeer } from "./peers.ts";
import { besidePeers, loadResizers, nameOf, timePython } from "./resize_peers.ts";

/** Channels, the source's sides, and the target's. */
type Job = readonly [Channels, number, number, number, number];

/** All are noise, alpha too, so that no shortcut for opaque rows applies. */
const CPU_JOBS: readonly Job[] = [
  [3, 1920, 1080, 1280, 720],
  [3, 640, 480, 1920, 1440],
  [1, 1000, 1000, 500, 500],
  [1, 300, 300, 512, 512],
  [4, 4000, 3000, 400, 300],
];
/** The cases of resize_gpu.py. */
const KERNEL_JOBS: readonly Job[] = [
  [3, 1920, 1080, 1280, 720],
  [3, 1920, 1080, 3840, 2160],
  [3, 7680, 4320, 5120, 2880],
];
const SWEEP_JOBS = [1, 2, 4, 8, 16, 32].map((n): Job => [3, 240 * n, 135 * n, 160 * n, 90 * n]);

function prepare([channels, width, height, ...target]: Job): { name: string; image: Image; size: Size } {
  const image = noiseImage({ width, height }, channels);
  return { name: `${nameOf(image)} to ${target.join("x")}`, image, size: { width: target[0], height: target[1] } };
}

async function onCpu(wasm: Engine, antialias: boolean): Promise<void> {
  const resizers = await loadResizers(antialias);
  const rows = [];
  for (const job of CPU_JOBS) {
    const { name, image, size } = prepare(job);
    const ms = await medians({
      ridgekit: () => wasm.resize(image, { ...size, antialias }),
      ...Object.fromEntries(resizers.map(([peer, resizer]) => [peer, resizer(image, size)])),
    });
    const native = timePython(antialias ? "pillow_resize" : "opencv_resize", image, size);
    rows.push({ name, ...besidePeers({ ...ms, ...native }) });
    const [[best, bestMs] = []] = Object.entries({ ...ms, ...native })
      .filter(([peer]) => peer !== "ridgekit")
      .sort((a, b) => a[1] - b[1]);
    plot(`${antialias ? "antialiased" : "two taps"}, ${name}, against ${best}`, ms.ridgekit, bestMs);
  }
  printTable(`resize, ${antialias ? "antialiased" : "two taps"}: ms on one thread, copies included`, rows);
}

async function kernels(gpu: GpuBackend): Promise<void> {
  const cuda = runPeer<{ case: string; kernelMs: number }>("CUDA", PYTHON, baseline("resize_gpu.py"));
  const rows = [];
  for (const job of KERNEL_JOBS) {
    const { name, image, size } = prepare(job);
    await wake(gpu);
    const ridgekit = await resizeTrial(image, { ...size, antialias: false, align: "corner" })(gpu);
    const peer = cuda?.find((row) => name.endsWith(row.case));
    plot(`${name} on ${gpu.gpu.adapter}, against CUDA`, ridgekit, peer?.kernelMs);
    const antialiased = await resizeTrial(image, size)(gpu);
    rows.push({ name, ...besidePeers({ ridgekit, ...(peer && { "resize_gpu.py": peer.kernelMs }) }), antialiased });
  }
  printTable(`resize, two taps from the corner: kernel ms on ${gpu.gpu.adapter}`, rows);
}

async function whereTheGpuPays(wasm: Engine, gpu: Engine): Promise<void> {
  const rows = [];
  for (const job of SWEEP_JOBS) {
    const { name, image, size } = prepare(job);
    for (const antialias of [false, true]) {
      const options = { ...size, antialias };
      const ms = await medians({ wasm: () => wasm.resize(image, options), gpu: () => gpu.resize(image, options) });
      rows.push({ name, antialias, ...ms, "wasm / gpu": ms.wasm / ms.gpu });
    }
  }
  printTable("resize, host to host: ms on one WASM thread and on the GPU", rows);
}

export async function run(): Promise<void> {
  const wasm = await createEngine({ backend: "wasm", threads: 1 });
  for (const antialias of [false, true]) await onCpu(wasm, antialias);
  const gpu = await hardwareGpu();
  if (gpu) {
    await kernels(gpu);
    await whereTheGpuPays(wasm, engineOn(gpu));
    gpu.dispose();
  }
  wasm.dispose();
}
