// What the threads benchmark times. It uses web APIs only, so that it runs in a browser too.
import type { Engine, EngineOptions, Image } from "../api.ts";
import { asBatch } from "./batch.ts";
import { medians } from "./measure.ts";
import { mosaic } from "./mosaic.ts";

type Open = (options: EngineOptions) => Promise<Engine>;

/** Warm milliseconds of each job on one thread and on `threads`. */
export async function threadSpeedups(open: Open, prints: Image[], threads: number): Promise<Record<string, unknown>[]> {
  const slap = mosaic(prints, { width: 1600, height: 1500 });
  const card = mosaic(prints, { width: 4000, height: 4000 });
  const jobs: Record<string, (engine: Engine) => Promise<unknown>> = {
    "dense estimate, 1600x1500": (engine) => engine.estimate(slap, { window: 32 }),
    "enhance, 4000x4000": (engine) => engine.enhance(card),
    "enhanceAll, 640 prints": (engine) => asBatch(engine, prints, 640),
    "enhance, one print": (engine) => engine.enhance(prints[0]),
  };
  const [alone, shared] = [await open({ backend: "wasm", threads: 1 }), await open({ backend: "wasm", threads })];
  const rows = [];
  for (const [job, work] of Object.entries(jobs)) {
    const { one, all } = await medians({ one: () => work(alone), all: () => work(shared) });
    rows.push({ job, one, all, speedup: one / all });
  }
  for (const engine of [alone, shared]) engine.dispose();
  return rows;
}
