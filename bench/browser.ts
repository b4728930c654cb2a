// In Chromium: the library's threads, and the page from choosing a file to showing its result.
import { build as bundle } from "esbuild";
import { writeFileSync } from "node:fs";
import { chromium, type Page } from "playwright-core";
import { build, preview } from "vite";
import { encodeImage } from "../io/mod.ts";
import type { Image } from "../mod.ts";
import { CHROMIUM, HOW_TO_GET_CHROMIUM } from "../scripts/chromium.ts";
import { once, printTable } from "./measure.ts";
import { mosaic } from "./mosaic.ts";
import { scratch } from "./peers.ts";
import { loadPrints } from "./prints.ts";

/** This many prints travel to the browser. */
const SENT_PRINTS = 16;
const LAPS = 7;

const THREADS_SCRIPT = `
import { createEngine } from "./browser.ts";
import { threadSpeedups } from "./bench/thread_jobs.ts";
globalThis.timeThreads = (prints) => threadSpeedups(createEngine, prints, navigator.hardwareConcurrency);`;

async function timeThreads(page: Page, prints: Image[]): Promise<void> {
  const { outputFiles } = await bundle({
    stdin: { contents: THREADS_SCRIPT, resolveDir: "." },
    bundle: true,
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  const sent = prints.filter((_, i) => i % Math.ceil(prints.length / SENT_PRINTS) === 0);
  type Host = { timeThreads(prints: Image[]): Promise<Record<string, unknown>[]> };
  const rows = await page.evaluate((images) => (globalThis as unknown as Host).timeThreads(images), sent);
  printTable("Chromium, WASM: ms on one thread and on all", rows);
}

async function timePage(page: Page, prints: Image[]): Promise<void> {
  const config = { root: "demo", logLevel: "error", build: { outDir: scratch("page"), emptyOutDir: true } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { port: 0 } });
  await page.goto(server.resolvedUrls!.local[0]);
  const settled = (id: string): Promise<unknown> =>
    page.waitForFunction((selector) => document.querySelector(selector), `${id}[aria-busy=false]`);
  await settled("#layers");
  const rows = [];
  for (const image of [prints[0], mosaic(prints, { width: 1600, height: 1500 })]) {
    const path = scratch("print.png");
    writeFileSync(path, await encodeImage(image));
    const laps: number[][] = [];
    for (let lap = 0; lap < LAPS; lap++) {
      const shown = await once(() => page.setInputFiles("#file", path).then(() => settled("#viewer")));
      laps.push([shown.ms, shown.ms + (await once(() => settled("#layers"))).ms]);
    }
    const [result, overlays] = laps.sort((a, b) => a[0] - b[0])[LAPS >> 1];
    rows.push({ image: `${image.width}x${image.height}`, result, overlays });
  }
  printTable("The page: ms from choosing a PNG until its result, and then its overlays, are there", rows);
  await server.close();
}

export async function run(folders: readonly string[]): Promise<void> {
  if (!CHROMIUM) return console.log(`No browser figures: ${HOW_TO_GET_CHROMIUM}`);
  const prints = await loadPrints(folders);
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    await timeThreads(await browser.newPage(), prints);
    await timePage(await browser.newPage(), prints);
  } finally {
    await browser.close();
  }
}
