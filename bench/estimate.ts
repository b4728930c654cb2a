// The estimator on each backend, beside FFTW and CUDA: window 32, 2 levels.
import { compareEstimates } from "../conformance/estimate.ts";
import { type EstimateOptions, estimateSettings, planEstimate } from "../core/estimate_plan.ts";
import { rowsOf } from "../core/image.ts";
import { engineOn } from "../engine/engine.ts";
import { estimateTrial } from "../gpu/tuning_kernels.ts";
import { createEngine, type Engine, type Estimate, type Image } from "../mod.ts";
import { hardwareGpu, wake } from "./backends.ts";
import { plot } from "./chart.ts";
import { medians, once, printTable, rounded } from "./measure.ts";
import { asPgmFile, baseline, PYTHON, runPeer, scratch } from "./peers.ts";
import { mosaic } from "./mosaic.ts";
import { loadPrints } from "./prints.ts";

const SIZES = [
  [324, 240],
  [300, 300],
  [364, 256],
  [1600, 1500],
];
/** The reference is slow, so it gets a strip of this many, and its time is scaled. */
const REFERENCE_WINDOWS = 20_000;

type Row = Record<string, unknown>;

/** The number of distinct windows. */
export function windowsOf(image: Image, options: EstimateOptions): number {
  const { columns, rows } = planEstimate(image, estimateSettings(options));
  return columns.count * rows.count;
}

async function agreement(engine: Engine, image: Image, options: EstimateOptions, expected: Estimate): Promise<string> {
  const { worstError, nearTies, failure } = compareEstimates(
    image,
    options,
    expected,
    await engine.estimate(image, options),
  );
  if (failure) throw new Error(`${engine.backend} disagrees with the reference: ${failure.message}`);
  return `${worstError.toExponential(1)}, ${nearTies} near ties`;
}

async function peerRows(image: Image, fftw: string | undefined, hasGpu: boolean): Promise<Row[]> {
  const file = await asPgmFile(image);
  const [cpu] = (fftw && runPeer<{ cpuMs: number }>("FFTW", fftw, file)) || [];
  const [cuda] =
    (hasGpu &&
      runPeer<{ kernelMs: number; hostToHostMs: number }>("CUDA", PYTHON, baseline("estimate_gpu.py"), file)) ||
    [];
  return [
    ...(cpu ? [{ what: "estimate_fftw.c", ms: cpu.cpuMs }] : []),
    ...(cuda
      ? [
          { what: "estimate.cu, kernel", ms: cuda.kernelMs },
          { what: "estimate.cu, host to host", ms: cuda.hostToHostMs },
        ]
      : []),
  ];
}

export async function run(folders: readonly string[]): Promise<void> {
  const prints = await loadPrints(folders);
  const images = SIZES.map(([width, height]) => mosaic(prints, { width, height }));
  const { ms: coldMs, result: gpu } = await once(async () => {
    const backend = await hardwareGpu();
    if (backend) await engineOn(backend).estimate(images[1], { window: 32 });
    return backend;
  });
  if (gpu) console.log(`${gpu.gpu.adapter}: cold start (device, shader and one 300x300 print) ${rounded(coldMs)} ms`);
  const reference = await createEngine({ backend: "reference" });
  const wasm = await createEngine({ backend: "wasm", threads: 1 });
  const engines: [string, Engine][] = [["wasm, one thread", wasm]];
  if (gpu) engines.push(["gpu, host to host", engineOn(gpu)]);
  const program = scratch("estimate_fftw");
  const flags = ["-O3", "-march=native", "-ffast-math", baseline("estimate_fftw.c"), "-lfftw3f", "-lm", "-o", program];
  const fftw = runPeer("FFTW", "gcc", ...flags) && program;

  for (const image of images) {
    for (const stride of [1, 8]) {
      const options = { window: 32, stride } as const;
      const windows = windowsOf(image, options);
      const strip = rowsOf(
        image,
        0,
        Math.min(image.height, 32 + Math.floor((image.height * REFERENCE_WINDOWS) / windows)),
      );
      const expected = await once(() => reference.estimate(strip, options));
      const referenceMs = (expected.ms * windows) / windowsOf(strip, options);
      const rows: Row[] = [
        { what: strip.height < image.height ? "reference, scaled from a strip" : "reference", ms: referenceMs },
      ];
      const ms: Record<string, number> = {};
      for (const [what, engine] of engines) {
        if (engine.backend === "gpu") await wake(gpu!);
        Object.assign(ms, await medians({ [what]: () => engine.estimate(image, options) }));
        rows.push({ what, ms: ms[what], agreement: await agreement(engine, strip, options, expected.result) });
      }
      if (gpu) await wake(gpu);
      if (gpu) rows.push({ what: "gpu, kernel", ms: await estimateTrial(image, options)(gpu) });
      if (stride === 1) rows.push(...(await peerRows(image, fftw, gpu !== undefined)));
      if (stride === 1 && image === images.at(-1)) {
        const msOf = (what: string): number => rows.find((row) => row.what === what)?.ms as number;
        plot("dense estimate, against C with FFTW", msOf("wasm, one thread"), msOf("estimate_fftw.c"));
        plot(`dense estimate on ${gpu?.gpu.adapter}, against CUDA`, msOf("gpu, kernel"), msOf("estimate.cu, kernel"));
      }
      printTable(
        `estimate ${image.width}x${image.height}, stride ${stride}: ${windows} distinct windows`,
        rows.map((row) => {
          const time = row.ms as number;
          return {
            ...row,
            "ns a window": (1e6 * time) / windows,
            "x reference": referenceMs / time,
            "x wasm": ms[engines[0][0]] / time,
          };
        }),
      );
    }
  }
  for (const [, engine] of engines) engine.dispose();
}
