// Installs the package outside the checkout and uses it as its users do. Arguments pick checks by part of their name.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { decodeImage } from "../io/mod.ts";
import { createEngine } from "../mod.ts";
import { CHROMIUM, HOW_TO_GET_CHROMIUM } from "./chromium.ts";
import { type Answer, builtAssets, enhanceInChromium } from "./package/browser.ts";
import { gitUrl, installInto, packTarball, PRINT, run, SCRATCH, tool } from "./package/consumer.ts";
import { findExamples, runExample } from "./package/examples.ts";

const MAX_GZIPPED_BYTES = 100_000;
/** In gray levels. The backends' rounding stays far below it, and a print that was not enhanced far above. */
const MAX_MEAN_DIFFERENCE = 1;
/** Enough files that the command starts its workers. */
const MANY_FILES = 24;

const filters = process.argv.slice(2);
const totals = { passed: 0, failed: 0, skipped: 0 };

async function check(name: string, body: () => unknown, whyNot?: string): Promise<void> {
  if (filters.length > 0 && !filters.some((part) => name.includes(part))) return;
  try {
    if (!whyNot) await body();
    totals[whyNot ? "skipped" : "passed"]++;
    console.log(whyNot ? `Skipping ${name}: ${whyNot}` : `ok   ${name}`);
  } catch (error) {
    totals.failed++;
    console.log(`FAIL ${name}\n${(error as Error).message}`);
  }
}

const { image: expected } = await (await createEngine({ backend: "reference" })).enhance(PRINT);

function assertEnhanced({ pixels }: Pick<Answer, "pixels">): void {
  assert.equal(pixels.length, expected.data.length);
  const mean = expected.data.reduce((sum, value, i) => sum + Math.abs(value - pixels[i]), 0) / pixels.length;
  assert.ok(mean <= MAX_MEAN_DIFFERENCE, `The pixels differ from the reference's by ${mean} on average`);
}

const node = (cwd: string, file: string): string => run(cwd, process.execPath, file);
const ridgekit = (cwd: string, line: string): string => run(cwd, "npx", "ridgekit", ...line.split(" "));

async function moduleAndCommandEnhance(cwd: string): Promise<void> {
  assertEnhanced(JSON.parse(node(cwd, "module.js")));
  ridgekit(cwd, "enhance print.tif -o enhanced.png");
  assertEnhanced({ pixels: (await decodeImage(readFileSync(join(cwd, "enhanced.png")))).data });
}

const tarball = packTarball();
const project = join(SCRATCH, "from-tarball");
await installInto(project, tarball);

await check("publint finds nothing", () => run(".", tool("publint"), "run", "--strict", tarball));
await check("from the tarball, the module and the command enhance", () => moduleAndCommandEnhance(project));
await check("from a git URL, the module and the command enhance", async () => {
  const folder = join(SCRATCH, "from-git");
  await installInto(folder, gitUrl());
  await moduleAndCommandEnhance(folder);
});
await check("the command finds its workers", () => {
  mkdirSync(join(project, "many"));
  for (let i = 0; i < MANY_FILES; i++) copyFileSync(join(project, "print.png"), join(project, `many/${i}.png`));
  ridgekit(project, "enhance many -o many-enhanced --threads 2");
  assert.equal(readdirSync(join(project, "many-enhanced")).length, MANY_FILES);
});
await check("importing has no side effects", () => assert.equal(node(project, "imports.js"), ""));
await check("without Dawn, asking for the GPU says what to install", () => {
  assert.ok(!existsSync(join(project, "node_modules/webgpu")));
  assert.throws(() => ridgekit(project, "enhance print.png -o gpu.png --backend gpu"), /npm install webgpu/);
  assert.match(ridgekit(project, "conform --kernel smqt"), /wasm: agrees[^]*gpu: not checked.*npm install webgpu/);
});

await check("Deno enhances, and checks the types", () => {
  assertEnhanced(JSON.parse(run(project, tool("deno"), "run", "--no-lock", "--allow-read=print.png", "module.js")));
  run(project, tool("deno"), "check", "--no-lock", "typed.ts");
});
for (const [name, flags] of Object.entries({
  "without the DOM": "--lib es2022 --module nodenext typed.ts",
  "with the DOM and a bundler": "--lib es2022,dom --module preserve typed.ts typed_dom.ts",
})) {
  const strict = "--noEmit --strict --exactOptionalPropertyTypes --skipLibCheck false --target es2022";
  await check(`strict TypeScript, ${name}`, () => run(project, tool("tsc"), ...`${strict} ${flags}`.split(" ")));
}

const page = join(project, "page");
await check("Vite builds a page that only enhances, with no decoder and under 100 kB gzipped", () => {
  run(page, tool("vite"), "build");
  const assets = builtAssets(page);
  const bytes = assets.reduce((sum, asset) => sum + gzipSync(asset).length, 0);
  assert.ok(bytes < MAX_GZIPPED_BYTES, `It has ${bytes} bytes`);
  // Every decoder throws this error.
  assert.ok(!assets.some((asset) => asset.includes("ImageFileError")), "It holds a decoder");
  console.log(`     the page's scripts have ${bytes} bytes gzipped`);
});
const noChromium = CHROMIUM ? undefined : HOW_TO_GET_CHROMIUM;
for (const backend of ["wasm", "gpu"]) {
  const inChromium = async (): Promise<void> => {
    const answer = await enhanceInChromium(page, backend);
    assert.equal(answer.backend, backend);
    assertEnhanced(answer);
  };
  await check(`Vite's page enhances in Chromium on ${backend}`, inChromium, noChromium);
}

// What examples tell the reader to install.
for (const name of ["webgpu", "sharp"]) symlinkSync(resolve("node_modules", name), join(project, "node_modules", name));
for (const example of findExamples()) await check(`example at ${example.place}`, () => runExample(project, example));

const { passed, failed, skipped } = totals;
console.log(`${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`);
process.exitCode = failed > 0 || passed === 0 || (skipped > 0 && process.env.RIDGEKIT_NO_SKIPS) ? 1 : 0;
