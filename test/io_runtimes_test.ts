import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { build, preview } from "vite";
import { CHROMIUM, HOW_TO_GET_CHROMIUM } from "../scripts/chromium.ts";
import { variant, VARIANTS } from "./io_files.ts";
import { describeFiles } from "./io_portable.ts";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const files = VARIANTS.map(({ file, options }) => ({ base64: Buffer.from(variant(file)).toString("base64"), options }));
const inNode = await describeFiles(files);

test("Deno, with no permissions, reads and writes every format as Node does", () => {
  const input = `import { describeFiles } from "./test/io_portable.ts";
    console.log(JSON.stringify(await describeFiles(${JSON.stringify(files)})));`;
  const output = execFileSync(pathOf("../node_modules/.bin/deno"), ["run", "--no-lock", "--no-prompt", "-"], {
    input,
    cwd: pathOf(".."),
  });
  assert.equal(JSON.parse(output), inNode);
});

if (!CHROMIUM) console.log(`Skipping the test of files in a browser: ${HOW_TO_GET_CHROMIUM}`);

(CHROMIUM ? test : test.skip)("so does Chromium, from a Vite bundle with no configuration", async () => {
  mkdirSync(pathOf("../out"), { recursive: true });
  const root = mkdtempSync(pathOf("../out/io-"));
  const script = `import { describeFiles } from "../../test/io_portable.ts"; window.describeFiles = describeFiles;`;
  writeFileSync(join(root, "index.html"), `<script type="module">${script}</script>`);
  const config = { root, configFile: false, logLevel: "error" };
  let server, browser;
  try {
    await build(config);
    server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
    browser = await chromium.launch({ executablePath: CHROMIUM });
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal(await page.evaluate((all) => window.describeFiles(all), files), inNode);
  } finally {
    await browser?.close();
    await server?.close();
    rmSync(root, { recursive: true });
  }
});

test.run();
