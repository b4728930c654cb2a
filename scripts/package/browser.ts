import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { CHROMIUM, WEBGPU_FLAGS } from "../chromium.ts";
import { PRINT } from "./consumer.ts";

/** What a consumer reports of the print that it enhanced. */
export interface Answer {
  readonly backend: string;
  readonly pixels: ArrayLike<number>;
}

/** Every file that Vite built for a page, those that load late too. */
export function builtAssets(root: string): Buffer[] {
  const folder = join(root, "dist/assets");
  return readdirSync(folder).map((name) => readFileSync(join(folder, name)));
}

/** Serves a built page on localhost, and has it enhance the print in Chromium. */
export async function enhanceInChromium(root: string, backend: string): Promise<Answer> {
  const server = await preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
  let browser;
  try {
    browser = await chromium.launch({ executablePath: CHROMIUM, args: WEBGPU_FLAGS });
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls!.local[0]);
    const print = { pixels: [...PRINT.data], width: PRINT.width, height: PRINT.height };
    return await page.evaluate(`enhance(...${JSON.stringify([backend, print])})`);
  } finally {
    await browser?.close();
    await server.close();
  }
}
