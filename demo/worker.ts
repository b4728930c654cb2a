// All the slow work, off the page's thread.
import { expose, transfer } from "comlink";
import {
  type BackendName,
  createEngine,
  type Engine,
  type Enhancement,
  type Image,
  MAX_SIDE,
  type Size,
  toGray,
} from "../browser.ts";
import { WINDOWS, type WindowSize } from "../core/estimate_plan.ts";
import { decodeImage, encodeImage } from "../io/mod.ts";
import { samplePrint, syntheticPrint, syntheticSlap } from "../synthetic/mod.ts";
import { drawOverlays, drawPair, type Overlays, type Pair } from "./layers.ts";

const WORN = { width: 384, height: 480, noise: 0.45, unevenLight: 0.3 };
const SAMPLES = {
  loop: samplePrint,
  whorl: () => syntheticPrint({ ...WORN, seed: 1, pattern: "whorl", dry: 1, scars: 1 }),
  arch: () => syntheticPrint({ ...WORN, seed: 3, pattern: "arch", wet: 1 }),
  slap: () => syntheticSlap({ noise: 0.35 }),
};
export type SampleName = keyof typeof SAMPLES;

export type Source = { readonly sample: SampleName } | { readonly file: File; readonly raw?: Size };

export interface Print {
  readonly source: Source;
  readonly name: string;
  readonly image: Image;
  readonly pages: number;
}

export interface Settings {
  readonly backend: BackendName | "auto";
  readonly binary: boolean;
  readonly invert: boolean;
}

export interface Result extends Pair {
  readonly image: Image;
  readonly score: number;
  readonly ridgePeriod: number;
  readonly hasRidges: boolean;
  readonly window: WindowSize;
  /** The engine that made it, in words. */
  readonly engine: string;
}

export interface BackendOffer {
  readonly backend: BackendName;
  readonly label: string;
  /** Why it cannot be used here. */
  readonly missing?: string;
  readonly note?: string;
}

/** A lap of the race is repeated for this long, and at most this often. */
const RACE_MILLISECONDS = 600;
const MAX_LAPS = 50;
const LABELS = { gpu: "WebGPU", wasm: "WASM SIMD", reference: "Reference" };

const engines = new Map<Settings["backend"], Engine>();
let undrawn: Enhancement | undefined;

async function engineFor(backend: Settings["backend"]): Promise<Engine> {
  if (!engines.has(backend)) engines.set(backend, await createEngine({ backend }));
  return engines.get(backend)!;
}

function labelOf({ backend, adapter }: Engine): string {
  return adapter ? `${LABELS[backend]} (${adapter.software ? "software adapter" : adapter.name})` : LABELS[backend];
}

/** The window that `estimate` chooses for a print, found by asking for a single cell. */
async function windowFor(engine: Engine, print: Image): Promise<WindowSize> {
  if (Math.min(print.width, print.height) < WINDOWS[0]) return WINDOWS[0];
  return (await engine.estimate(print, { stride: MAX_SIDE })).window;
}

const work = {
  async offer(backend: BackendName): Promise<BackendOffer> {
    try {
      const engine = await engineFor(backend);
      const note = engine.adapter?.software ? "The CPU is standing in, so this is not a GPU's time." : undefined;
      return { backend, label: labelOf(engine), note };
    } catch (error) {
      return { backend, label: LABELS[backend], missing: (error as Error).message };
    }
  },

  async open(source: Source): Promise<Print> {
    if ("sample" in source) {
      return { source, name: `synthetic-${source.sample}`, image: SAMPLES[source.sample]().image, pages: 1 };
    }
    const { file, raw } = source;
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`Cannot read ${file.name}: it is a folder, or it has been moved or changed`);
    });
    const decoded = await decodeImage(bytes, { name: file.name, raw });
    const image = toGray(decoded);
    return transfer({ source, name: file.name, image, pages: decoded.pages }, [image.data.buffer]);
  },

  async enhance(print: Image, { backend, ...options }: Settings): Promise<Result> {
    const engine = await engineFor(backend);
    const enhancement = await engine.enhance(print, { ...options, maps: true }).catch((error) => {
      // Its device may be lost. The next try opens a new one.
      engines.delete(backend);
      engine.dispose();
      throw error;
    });
    const { image, mask, score, ridgePeriod } = enhancement;
    const pair = await drawPair(print, enhancement);
    undrawn = enhancement;
    const result = {
      ...pair,
      image,
      score,
      ridgePeriod,
      window: await windowFor(engine, print),
      hasRidges: mask.data.includes(255),
      engine: labelOf(engine),
    };
    return transfer(result, Object.values(pair.bitmaps));
  },

  /** The overlays of the print that was last enhanced. */
  async overlays(): Promise<Overlays> {
    const overlays = await drawOverlays(undrawn!);
    undrawn = undefined;
    return transfer(overlays, Object.values(overlays.bitmaps));
  },

  /** The median time in milliseconds to enhance a print, pixels in and out, after a first run that compiles the kernels. */
  async lap(print: Image, { backend, ...options }: Settings): Promise<number> {
    const engine = await engineFor(backend);
    await engine.enhance(print, options);
    const times: number[] = [];
    for (const end = performance.now() + RACE_MILLISECONDS; performance.now() < end && times.length < MAX_LAPS;) {
      const start = performance.now();
      await engine.enhance(print, options);
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[times.length >> 1];
  },

  encode: encodeImage,
};

export type Work = typeof work;
expose(work);
