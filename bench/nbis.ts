// The judge: NIST's minutia finder and matcher, `mindtct` and `bozorth3`, from PATH and with their default settings.
import { Semaphore } from "async-mutex";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { encodeImage } from "../io/mod.ts";
import type { Image } from "../mod.ts";
import { scratch } from "./peers.ts";

/** The score of prints `a` and `b`, by their places in a list. */
export interface Match {
  readonly a: number;
  readonly b: number;
  readonly score: number;
}

const cores = new Semaphore(availableParallelism());
/** Backends mostly give the same bytes, so nothing is worked out twice: templates by image, scores by templates. */
const templates = new Map<string, Promise<string>>();
const scores = new Map<string, number>();

function hashOf(bytes: Uint8Array): string {
  return createHash("sha1").update(bytes).digest("hex");
}

async function run(program: string, ...args: string[]): Promise<string> {
  try {
    return (await cores.runExclusive(() => promisify(execFile)(program, args, { cwd: scratch("") }))).stdout;
  } catch (error) {
    if ((error as { code?: unknown }).code !== "ENOENT") throw error;
    throw new Error(`${program} is not on PATH; it is a part of NIST's NBIS`, { cause: error });
  }
}

/** Finds the minutiae in a PNG file, and returns the name of their file. */
async function findMinutiae(png: Uint8Array, name: string): Promise<string> {
  const folder = scratch(name);
  mkdirSync(folder);
  writeFileSync(join(folder, "print.png"), png);
  await run("mindtct", join(name, "print.png"), join(name, "print"));
  const minutiae = readFileSync(join(folder, "print.xyt"));
  rmSync(folder, { recursive: true });
  const template = `${hashOf(minutiae)}.xyt`;
  writeFileSync(scratch(template), minutiae);
  return template;
}

async function templateOf({ data, width, height }: Image): Promise<string> {
  const png = await encodeImage({ data, width, height }, { format: "png" });
  const name = hashOf(png);
  if (!templates.has(name)) templates.set(name, findMinutiae(png, name));
  return templates.get(name)!;
}

async function matchRow(probe: string, gallery: readonly string[]): Promise<number[]> {
  const missing = gallery.filter((other) => !scores.has(probe + other));
  if (missing.length > 0) {
    const row = (await run("bozorth3", "-p", probe, ...missing)).trim().split("\n").map(Number);
    if (row.length !== missing.length) throw new Error(`bozorth3 gave ${row.length} of ${missing.length} scores`);
    missing.forEach((other, i) => scores.set(probe + other, row[i]));
  }
  return gallery.map((other) => scores.get(probe + other)!);
}

/** Compares every unordered pair of gray prints once. */
export async function matchAll(prints: readonly Image[]): Promise<Match[]> {
  const names = await Promise.all(prints.map(templateOf));
  const rows = await Promise.all(names.map((probe, a) => matchRow(probe, names.slice(a + 1))));
  return rows.flatMap((row, a) => row.map((score, i) => ({ a, b: a + 1 + i, score })));
}
