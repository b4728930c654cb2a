// Projects outside the checkout that have installed the package.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { encodeImage } from "../../io/mod.ts";
import { syntheticPrint } from "../../synthetic/mod.ts";

export const SCRATCH = mkdtempSync(join(tmpdir(), "ridgekit-package-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

const MINUTES_A_COMMAND = 10;

/** Small, since a software GPU enhances it too. */
export const PRINT = syntheticPrint({ width: 176, height: 208, noise: 0.3 }).image;

/** A program that the checkout has installed. */
export const tool = (name: string): string => resolve("node_modules/.bin", name);

/** Runs a program and returns its standard output. If it fails, the error holds all that it printed. */
export function run(cwd: string, program: string, ...args: string[]): string {
  const PATH = [join(dirname(cwd), "node_modules/.bin"), process.env.PATH].join(delimiter);
  // If the command were missing, npx must not fetch a package of that name.
  const env = { ...process.env, PATH, npm_config_yes: "false", NO_COLOR: "1" };
  const options = { cwd, env, encoding: "utf8", maxBuffer: Infinity, timeout: MINUTES_A_COMMAND * 60_000 } as const;
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  if (status === 0) return stdout;
  throw new Error(`${[program, ...args].join(" ")}: ${error?.message ?? `exit status ${status}`}\n${stdout}${stderr}`);
}

/** The files that git tracks or would add. */
export function sourceFiles(): string[] {
  const listing = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  return listing.split("\0").filter((path) => existsSync(path));
}

/** Builds and packs the checkout. */
export function packTarball(): string {
  run(".", "npm", "pack", "--pack-destination", SCRATCH);
  return join(
    SCRATCH,
    readdirSync(SCRATCH).find((name) => name.endsWith(".tgz"))!,
  );
}

/** The URL of a repository that holds the working tree, committed or not. */
export function gitUrl(): string {
  const folder = join(SCRATCH, "repository");
  for (const path of sourceFiles()) cpSync(path, join(folder, path));
  run(folder, "git", "init");
  run(folder, "git", "add", "--all");
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  run(folder, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--message", "Snapshot");
  return `git+${pathToFileURL(folder)}`;
}

/** Fills a folder with the images that the examples name. */
export async function writeSamples(folder: string): Promise<void> {
  const { width, height, data } = PRINT;
  const tinted = new Uint8Array(3 * data.length).map((_, i) => data[Math.floor(i / 3)] >> (i % 3));
  const files = {
    "print.png": await encodeImage(PRINT, "png"),
    "print.tif": await encodeImage(PRINT, "tiff"),
    "print.wsq": readFileSync("test/fixtures/image-variants/wsq-225.wsq"),
    "photo.png": await encodeImage({ data: tinted, width, height }, "png"),
    "prints/left.png": await encodeImage(PRINT, "png"),
    "prints/right.tif": await encodeImage(PRINT, "tiff"),
  };
  mkdirSync(join(folder, "prints"), { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
}

/** Makes a project of the programs in test/consumers/, and installs the package into it from `source`. */
export async function installInto(folder: string, source: string): Promise<void> {
  cpSync("test/consumers", folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await writeSamples(folder);
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
}
