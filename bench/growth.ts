// Whether time and memory grow only with the job: over image sizes, and over many calls.
import { engineOn } from "../engine/engine.ts";
import { createEngine, type Engine, type Image } from "../mod.ts";
import { hardwareGpu } from "./backends.ts";
import { medians, printTable } from "./measure.ts";
import { mosaic } from "./mosaic.ts";
import { loadPrints } from "./prints.ts";

const MEGAPIXELS = [0.1, 1, 8, 64];
const CALLS = 10_000;

const OPERATIONS: Record<string, (engine: Engine, image: Image) => Promise<unknown>> = {
  enhance: (engine, image) => engine.enhance(image),
  "estimate, stride 8": (engine, image) => engine.estimate(image, { window: 32, stride: 8 }),
  smqt: (engine, image) => engine.smqt(image),
  "resize to 2/3": (engine, image) => engine.resize(image, { width: Math.round((2 * image.width) / 3) }),
  hog: (engine, image) => engine.hog(image, { blockSize: 2 }),
};

/** One print over and over, so that every size has the same content. */
function tiled(print: Image, megapixels: number): Image {
  const side = Math.round(1000 * Math.sqrt(megapixels));
  return mosaic([print], { width: side, height: side });
}

async function overSizes(engine: Engine, print: Image): Promise<void> {
  const images = MEGAPIXELS.map((megapixels) => tiled(print, megapixels));
  const rows = [];
  for (const [operation, work] of Object.entries(OPERATIONS)) {
    const row: Record<string, unknown> = { operation };
    for (const [i, image] of images.entries()) {
      const { ms } = await medians({ ms: () => work(engine, image) }, MEGAPIXELS[i] > 10 ? 1 : 3);
      row[`${MEGAPIXELS[i]} MP`] = (1e6 * ms) / image.data.length;
    }
    if (rows.length === 0)
      console.log(`\nPeak memory so far, images included: ${process.resourceUsage().maxRSS >> 10} MB`);
    rows.push(row);
  }
  printTable(`${engine.backend}: ns a pixel`, rows);
}

async function overCalls(engine: Engine, print: Image): Promise<void> {
  const row: Record<string, number> = {};
  const patches = Array.from({ length: 50 }, (_, i) => mosaic([print], { width: 100 + i, height: 150 - i }));
  for (let call = 1; call <= CALLS; call++) {
    await engine.enhance(patches[call % patches.length]);
    if (call % (CALLS / 5) === 0) row[`after ${call}`] = Math.round(process.memoryUsage.rss() / 2 ** 20);
  }
  printTable(`${engine.backend}: MB of the process over calls of enhance`, [row]);
}

export async function run(folders: readonly string[]): Promise<void> {
  const [print] = await loadPrints(folders);
  const gpu = await hardwareGpu();
  for (const engine of [...(gpu ? [engineOn(gpu)] : []), await createEngine({ backend: "wasm", threads: 1 })]) {
    await overCalls(engine, print);
    await overSizes(engine, print);
    engine.dispose();
  }
}
