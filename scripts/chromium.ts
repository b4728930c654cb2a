// The browser that tests and benchmarks drive.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Where Chromium is, if `$CHROMIUM` names it or it is on PATH. */
export const CHROMIUM: string | undefined =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

export const HOW_TO_GET_CHROMIUM = "put Chromium on PATH, or set CHROMIUM to its path.";

/** Gives Chromium WebGPU on a machine without a GPU. */
export const WEBGPU_FLAGS = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];
