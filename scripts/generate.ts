// Writes assembly/generated/: the unrolled FFTs, the compiled kernels as text, their types, and the workers' bundles.
import asc from "assemblyscript/asc";
import { build } from "esbuild";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { assemblyFfts } from "./assembly_fft.ts";

const FOLDER = "assembly/generated";

mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/ffts.ts`, assemblyFfts());

/** ESLint and Prettier cannot parse a decorator on a function, so the kernels write it as the comment `// @inline`. */
function readFile(name: string, folder: string): string | null {
  const path = resolve(folder, name);
  return existsSync(path) ? readFileSync(path, "utf8").replace(/^\/\/ @inline$/gm, "@inline") : null;
}

const { error } = await asc.main([], { stderr: process.stderr, readFile });
if (error) throw error;

const base64 = readFileSync(`${FOLDER}/kernels.wasm`, "base64");
writeFileSync(`${FOLDER}/binary.ts`, `export const WASM_BASE64: string = "${base64}";\n`);
const [bindings] = readFileSync(`${FOLDER}/kernels.d.ts`, "utf8").split("\n/** Instantiates");
writeFileSync(`${FOLDER}/exports.ts`, `${bindings}\nexport type Exports = typeof __AdaptedExports;\n`);

for (const [name, platform] of [
  ["worker_node", "node"],
  ["worker_web", "browser"],
] as const) {
  const entryPoints = [`engine/${name}.ts`];
  const { outputFiles } = await build({
    entryPoints,
    platform,
    mainFields: ["module"],
    bundle: true,
    minify: true,
    write: false,
  });
  const source = JSON.stringify(outputFiles[0].text);
  writeFileSync(`${FOLDER}/${name}.ts`, `export const WORKER_SOURCE: string = ${source};\n`);
}
