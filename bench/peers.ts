// Runs the programs in baselines/. One that cannot run here gets a line saying why, and no figure.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { encodeImage } from "../io/mod.ts";
import type { Image } from "../mod.ts";

export const PYTHON = process.env.PYTHON ?? "python3";

let folder: string | undefined;
let written = 0;

/** A path in a folder that is removed at exit. */
export function scratch(name: string): string {
  if (!folder) {
    const made = (folder = mkdtempSync(join(tmpdir(), "ridgekit-bench-")));
    process.on("exit", () => rmSync(made, { recursive: true, force: true }));
  }
  return join(folder, name);
}

export function baseline(name: string): string {
  return fileURLToPath(new URL(`baselines/${name}`, import.meta.url));
}

export async function asPgmFile(image: Image): Promise<string> {
  const path = scratch(`${written++}.pgm`);
  writeFileSync(path, await encodeImage(image, { format: "pgm" }));
  return path;
}

/** The JSON lines that a program prints, or undefined if it fails. */
export function runPeer<Row>(label: string, program: string, ...args: string[]): Row[] | undefined {
  try {
    const lines = execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }).split("\n");
    return lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  } catch (error) {
    console.log(`No figure for ${label}: ${(error as Error).message.trim().split("\n").at(-1)}`);
  }
}
