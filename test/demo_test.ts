// Builds the page, serves it from a subfolder, and uses it in Chromium.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { build, preview } from "vite";
import { decodeImage, encodeImage } from "../io/mod.ts";
import { createEngine } from "../mod.ts";
import { CHROMIUM as executablePath, HOW_TO_GET_CHROMIUM, WEBGPU_FLAGS } from "../scripts/chromium.ts";
import { grating, syntheticPrint } from "../synthetic/mod.ts";

if (!executablePath) console.log(`Skipping the page's tests: ${HOW_TO_GET_CHROMIUM}`);

const PRINT = syntheticPrint({ width: 140, height: 160, coverage: 1.2, noise: 0.4 }).image;

let outDir, server, plainBrowser;
if (executablePath) {
  outDir = mkdtempSync(join(tmpdir(), "ridgekit-page-"));
  const config = { root: "demo", logLevel: "error", build: { outDir, emptyOutDir: true } };
  await build(config);
  server = await preview({ ...config, base: "/some/folder/", preview: { port: 0 } });
  plainBrowser = await chromium.launch({ executablePath });
}

test.after(async () => {
  if (!executablePath) return;
  await plainBrowser.close();
  await server.close();
  rmSync(outDir, { recursive: true });
});

async function settled(page) {
  await page.locator("#viewer[aria-busy=false]").waitFor();
  await page.locator("#layers[aria-busy=false]").waitFor();
}

async function open(page, name, bytes) {
  await page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  await settled(page);
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: file.suggestedFilename(), ...(await decodeImage(readFileSync(await file.path()))) };
}

async function race(page) {
  await page.click("#race");
  await page.getByRole("button", { name: "Race them" }).waitFor();
  return await page.locator("#lanes li").allInnerTexts();
}

/** A test on a fresh page. It also fails on any uncaught error, and on any request but a plain one for the page's own files. */
function onPage(name, body, { webgpu = false, ...options } = {}) {
  (executablePath ? test : test.skip)(name, async () => {
    const browser = webgpu ? await chromium.launch({ executablePath, args: WEBGPU_FLAGS }) : plainBrowser;
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    try {
      const [address] = server.resolvedUrls.local;
      const faults = [];
      context.setDefaultTimeout(180_000);
      context.on("request", (request) => {
        const url = request.url().replace(address, "./");
        if (request.method() !== "GET" || !/^(\.\/[\w./-]*$|blob:|data:)/.test(url)) faults.push(url);
      });
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      const page = await context.newPage();
      await page.goto(address);
      await settled(page);
      await page.locator("#lanes li").first().waitFor();
      await body(page);
      assert.equal(faults, []);
    } finally {
      await (webgpu ? browser : context).close();
    }
  });
}

onPage("without WebGPU, the sample is enhanced and the other backends race", async (page) => {
  assert.match(await page.innerText("header"), "never leave your browser");
  assert.is(await page.innerText("#status"), "Enhanced on WASM SIMD.");
  assert.ok(await page.locator("option[value=gpu]").isDisabled());
  await open(page, "small.png", await encodeImage(PRINT));
  const [wasm, gpu, reference] = await race(page);
  assert.match(wasm, /^WASM SIMD\s+[\d.]+ m?s/);
  assert.match(gpu, /Not available\s+.*WebGPU/);
  assert.match(reference, /^Reference\s+[\d.]+ m?s/);
});

onPage(
  "a software adapter is used only when chosen, and is labelled",
  async (page) => {
    await open(page, "small.png", await encodeImage(PRINT));
    assert.is(await page.innerText("#status"), "Enhanced on WASM SIMD.");
    const onWasm = await download(page);
    await page.selectOption("#backend", "gpu");
    await settled(page);
    assert.is(await page.innerText("#status"), "Enhanced on WebGPU (software adapter).");
    const { data } = await download(page);
    assert.ok(data.reduce((sum, level, i) => sum + Math.abs(level - onWasm.data[i]), 0) / data.length < 1);
    assert.match((await race(page))[1], /software adapter\)\s+[\d.]+ m?s\s+.*not a GPU's time/);
  },
  { webgpu: true },
);

onPage("a dropped file downloads as the library enhances it, in each format", async (page) => {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "left.thumb.tif"));
      return transfer;
    },
    [...(await encodeImage(PRINT, { format: "tiff" }))],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await page.check("#binary");
  await settled(page);
  const engine = await createEngine({ backend: "wasm" });
  const { image } = await engine.enhance(PRINT, { binary: true });
  engine.dispose();
  for (const format of ["png", "tiff", "pgm"]) {
    await page.selectOption("#format", format);
    const file = await download(page);
    assert.equal([file.name, file.format], [`left.thumb-enhanced.${format}`, format]);
    assert.is(file.dpi, format === "pgm" ? undefined : 500);
    assert.is(Buffer.compare(file.data, image.data), 0);
  }
});

onPage("pointing at a grating reads its direction and period", async (page) => {
  await open(
    page,
    "lines.pgm",
    await encodeImage(grating({ width: 200, height: 200, period: 8, angle: Math.PI / 6 }), { format: "pgm" }),
  );
  const { width } = await page.locator("#stage").boundingBox();
  await page.hover("#stage", { position: { x: 0.7525 * width, y: 0.2525 * width } });
  assert.match(await page.innerText("#window-note"), "32×32 pixels from (134, 34)");
  assert.ok(Math.abs(parseFloat(await page.innerText("#window-direction")) - 30) <= 2);
  assert.ok(Math.abs(parseFloat(await page.innerText("#window-period")) - 8) <= 0.3);
});

onPage("the knob can be dragged", async (page) => {
  const { x, y, width, height } = await page.locator("#split").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y);
  await page.mouse.up();
  assert.is(await page.inputValue("#split"), "100");
});

onPage("the layers, the window, the slider and the download work by keyboard alone", async (page) => {
  const tabTo = async (selector) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 20, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  const changesPicture = async (key) => {
    const before = await page.locator("#stage").screenshot();
    await page.keyboard.press(key);
    assert.not(before.equals(await page.locator("#stage").screenshot()), key);
  };
  // Listening first, since the dialog is caught only a moment later.
  const dialog = page.waitForEvent("filechooser");
  await tabTo("#file");
  await page.keyboard.press("Space");
  await dialog;
  for (const layer of ["direction", "period", "quality", "mask"]) {
    await tabTo(`input[value=${layer}]`);
    await changesPicture("Space");
  }
  assert.match(await page.innerText("#legend"), /Quality 0\s+1/);
  await tabTo("#zoom");
  await changesPicture("ArrowDown");
  await tabTo("#stage");
  const left = async () => Number((await page.innerText("#window-note")).match(/from \((\d+)/)[1]);
  const start = await left();
  await page.keyboard.press("Shift+ArrowRight");
  assert.is(await left(), start + 32);
  await tabTo("#split");
  await changesPicture("PageUp");
  await tabTo("#download");
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  assert.is(file.suggestedFilename(), "synthetic-loop-enhanced.png");
});

onPage("a bad file gets words, its name stays text, and the last result stays", async (page) => {
  const name = "<img src=x onerror=alert(1)><b>bold.png";
  const png = await encodeImage(PRINT);
  await open(page, name, png.subarray(0, 500));
  assert.match(await page.getByRole("alert").innerText(), `Cannot read ${name}: it is truncated`);
  assert.is((await download(page)).name, "synthetic-loop-enhanced.png");
  await open(page, name, png);
  assert.ok(await page.isHidden("#problem"));
  assert.is(await page.textContent("#name"), name);
  assert.is(await page.locator("main img, main b").count(), 0);

  await open(page, "blank.png", await encodeImage({ ...PRINT, data: PRINT.data.map(() => 255) }));
  assert.is(await page.innerText("#status"), "No ridges were found in this image.");
});

onPage("a raw file opens once its size is given", async (page) => {
  await open(page, "print.raw", PRINT.data);
  await page.click("summary");
  await page.getByLabel("Width").fill("140");
  await page.getByLabel("Height").fill("160");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.equal([await page.innerText("#name"), await page.innerText("#size")], ["print.raw", "140×160"]);
});

onPage("the page answers while a slap is on the slowest backend, and a later choice wins", async (page) => {
  await page.click("text=Four fingers");
  await settled(page);
  await page.selectOption("#backend", "reference");
  await page.check("input[value=mask]");
  assert.ok(await page.isVisible("#mask"));
  assert.is(await page.innerText("#status"), "Working…");
  await page.selectOption("#backend", "wasm");
  await settled(page);
  assert.equal(
    [await page.innerText("#status"), await page.innerText("#size")],
    ["Enhanced on WASM SIMD.", "1600×1500"],
  );
  await page.click("#race");
  await page.getByRole("button", { name: "Stop" }).click();
  assert.match(await page.innerText("#lanes"), /Reference\s+Stopped/);
});

onPage(
  "on a phone nothing overflows, and a tap inspects",
  async (page) => {
    await open(page, `${"long".repeat(40)}.png`, await encodeImage(PRINT));
    await open(page, `${"long".repeat(40)}.txt`, [1, 2, 3]);
    assert.is(await page.evaluate("document.documentElement.scrollWidth"), 320);
    await page.tap("#stage", { position: { x: 2, y: 2 } });
    assert.match(await page.innerText("#window-note"), "from (0, 0)");
  },
  { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true },
);

test.run();
