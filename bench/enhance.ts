// Enhancement, decoded pixels in and out: one print at a time and as a batch, beside pyfing.
import { availableParallelism } from "node:os";
import { engineOn } from "../engine/engine.ts";
import { createEngine, type Engine } from "../mod.ts";
import { hardwareGpu, wake } from "./backends.ts";
import { asBatch, oneByOne } from "./batch.ts";
import { plot } from "./chart.ts";
import { medians, once, printTable, rounded } from "./measure.ts";
import { asPgmFile, baseline, PYTHON, runPeer } from "./peers.ts";
import { loadPrints } from "./prints.ts";

/** pyfing is slow, so it and its rival share a sample of about this many prints, spread over the folders. */
const PEER_PRINTS = 40;
const BATCH_PRINTS = 640;
const GPU_THREADS = 8;

export async function run(folders: readonly string[]): Promise<void> {
  const prints = await loadPrints(folders);
  const wasm = await createEngine({ backend: "wasm", threads: 1 });
  const threaded = await createEngine({ backend: "wasm" });
  const engines: Record<string, Engine> = {
    "wasm, one thread": wasm,
    [`wasm, ${availableParallelism()} threads`]: threaded,
  };
  const gpu = await hardwareGpu();
  if (gpu) {
    const threads = Math.min(availableParallelism(), GPU_THREADS);
    engines[gpu.gpu.adapter] = engineOn(gpu);
    engines[`${gpu.gpu.adapter}, ${threads} threads`] = await createEngine({ backend: "gpu", threads });
  }

  const rows = [];
  for (const [what, engine] of Object.entries(engines)) {
    const first = await once(() => engine.enhance(prints[0]));
    const count = BATCH_PRINTS * (what.endsWith("threads") ? 3 : 1);
    if (engine.backend === "gpu") await wake(gpu!);
    const { single } = await medians({ single: () => oneByOne(engine, prints) });
    const { batch } = await medians({ batch: () => asBatch(engine, prints, count) });
    rows.push({
      what,
      "first call, ms": first.ms,
      "enhance, ms": single / prints.length,
      "enhanceAll, a second": (1000 * count) / batch,
    });
  }
  const pixels = prints.reduce((sum, { data }) => sum + data.length, 0) / prints.length;
  printTable(`enhance: mean of ${prints.length} prints of ${rounded(pixels)} pixels`, rows);

  const sample = prints.filter((_, i) => i % Math.ceil(prints.length / PEER_PRINTS) === 0);
  const files = await Promise.all(sample.map(asPgmFile));
  const [peer] = runPeer<{ ms: number }>("pyfing", PYTHON, baseline("enhance_pyfing.py"), ...files) ?? [];
  if (peer) {
    const ridgekit = (await medians({ ours: () => oneByOne(wasm, sample) })).ours / sample.length;
    plot("enhance, against pyfing", ridgekit, peer.ms);
    printTable(`enhance: ms a print on one thread, mean of ${sample.length}`, [
      { ridgekit, pyfing: peer.ms, ratio: peer.ms / ridgekit },
    ]);
  }
  for (const engine of Object.values(engines)) engine.dispose();
}
