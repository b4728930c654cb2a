// Writes dist/: the library, its types and the command. All are bundled, since loading many small files is slow.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions } from "esbuild";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const SUBPATHS = ["io", "reference", "conformance", "synthetic", "pictures"];
const ENTRIES = { mod: "mod.ts", ...Object.fromEntries(SUBPATHS.map((name) => [name, `${name}/mod.ts`])) };
const DECLARATIONS = "dist/declarations";

/** Not every consumer has WebGPU's types. This is their `GPUDevice` if they do, and else any object. */
const GPU_DEVICE = "type GPUDevice = typeof globalThis extends { GPUDevice: { prototype: infer T } } ? T : object;";

const SHARED: BuildOptions = { bundle: true, splitting: true, format: "esm", packages: "external", target: "es2022" };

/** Bundling keeps only the public types, and so leaves out those that need Node's or WebGPU's. */
async function buildTypes(): Promise<void> {
  const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", "--outDir", DECLARATIONS], { stdio: "inherit" });
  const input = Object.entries(ENTRIES).map(([name, path]) => [name, `${DECLARATIONS}/${path.replace(/ts$/, "d.ts")}`]);
  const bundle = await rollup({ input: Object.fromEntries(input), plugins: [dts()] });
  await bundle.write({
    dir: "dist",
    entryFileNames: "[name].d.ts",
    chunkFileNames: "chunks/types-[hash].d.ts",
    plugins: [
      { name: "gpu-device", renderChunk: (code) => (/: GPUDevice\b/.test(code) ? `${code}\n${GPU_DEVICE}` : null) },
    ],
  });
  rmSync(DECLARATIONS, { recursive: true });
}

rmSync("dist", { recursive: true, force: true });
await build({
  ...SHARED,
  entryPoints: { ...ENTRIES, browser: "browser.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  platform: "neutral",
});
// The pool looks for worker.js beside its own chunk, so the command's files share one folder.
await build({ ...SHARED, entryPoints: ["cli/main.ts", "cli/worker.ts"], outdir: "dist/cli", platform: "node" });
await buildTypes();
