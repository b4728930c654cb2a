// Runs the real command, bundled once so that it starts quickly, in scratch folders.
import { spawn, spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { build } from "esbuild";
import { decodeImage, encodeImage } from "../io/mod.ts";
import { grating } from "../synthetic/mod.ts";

const scratch = mkdtempSync(join(tmpdir(), "ridgekit-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

symlinkSync(resolve("node_modules"), join(scratch, "node_modules"), "junction");
writeFileSync(join(scratch, "package.json"), '{ "type": "module" }');
await build({
  entryPoints: ["cli/main.ts", "cli/worker.ts"],
  outdir: join(scratch, "bin"),
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
export const MAIN = join(scratch, "bin", "main.js");

/** A small file whose pixels differ for each `seed`. */
export function picture(seed = 0, format = "png") {
  return encodeImage(grating({ width: 64, height: 48, period: 8, angle: seed / 100 }), { format });
}

/** `count` pictures, in the form that `folder` takes. */
export async function pictures(count, prefix = "in/") {
  const entries = Array.from({ length: count }, async (_, i) => [`${prefix}${i}.tif`, await picture(i, "tiff")]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Makes a folder of these files, and gives ways to run the command in it and to look at it. */
export function folder(files = {}) {
  const cwd = mkdtempSync(join(scratch, "case-"));
  const path = (name) => join(cwd, name);
  const write = (name, bytes) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), bytes);
  };
  for (const [name, bytes] of Object.entries(files)) write(name, bytes);
  const read = (name) => readFileSync(path(name));
  const list = (name) =>
    readdirSync(path(name), { recursive: true })
      .filter((file) => statSync(join(path(name), file)).isFile())
      .sort();
  const argv = (args) => [MAIN, ...(Array.isArray(args) ? args : args.split(" "))];
  const finished = ({ status, stdout, stderr }) => ({
    status,
    stdout,
    stderr: String(stderr),
    get lines() {
      return String(stdout).split("\n").filter(Boolean).map(JSON.parse);
    },
  });
  return {
    path,
    write,
    read,
    list,
    image: (name) => decodeImage(read(name)),
    contents: (name) => Object.fromEntries(list(name).map((file) => [file, read(join(name, file)).toString("base64")])),
    run: (args, input) =>
      finished(spawnSync(process.execPath, argv(args), { cwd, input, timeout: 60_000, killSignal: "SIGKILL" })),
    start: (args) => spawn(process.execPath, argv(args), { cwd }),
    /** Runs a line of shell in which `$RIDGEKIT` is the command. */
    shell: (line) =>
      finished(
        spawnSync("sh", ["-c", line], { cwd, env: { ...process.env, RIDGEKIT: `${process.execPath} ${MAIN}` } }),
      ),
  };
}

/** `test` where a program is installed, else `test.skip`. */
export function needing(test, program, debianPackage) {
  if (spawnSync("sh", ["-c", `command -v ${program}`]).status === 0) return test;
  console.log(`Skipping the command's tests that need ${program}. Install the package ${debianPackage}.`);
  return test.skip;
}
