import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { TuningProfile } from "../gpu/tuning.ts";
import { explain, UsageError } from "./messages.ts";
import { look, STANDARD } from "./paths.ts";

/** Reads a user's text file: UTF-8, or UTF-16 with a byte order mark, as PowerShell writes it. */
export async function readText(path: string): Promise<string> {
  try {
    return legacyHookDecode(await (path === STANDARD ? buffer(process.stdin) : readFile(path)));
  } catch (cause) {
    throw new UsageError(`Cannot read ${path}: ${explain(cause)}`, { cause });
  }
}

/** Reads a tuning profile. The engine checks what it says. */
export async function readProfile(path: string): Promise<TuningProfile> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new UsageError(`${path} is not a tuning profile (${explain(cause)}); make one with ridgekit tune`, { cause });
  }
}

/** Takes a line as it stands if that names a file. Else drops the spaces, quotes and backslashes that Windows adds. */
function pathOf(line: string): string {
  const tidy = line
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replaceAll("\\", "/");
  return tidy === line || look(line) ? line : tidy;
}

/** The paths in a list: one a line, or ended by NUL as `find -print0` does. */
export async function readList(path: string): Promise<string[]> {
  const text = await readText(path);
  const paths = text.includes("\0") ? text.split("\0") : text.split(/[\r\n]+/).map(pathOf);
  return paths.filter(Boolean).map((entry) => (entry === STANDARD ? `./${entry}` : entry));
}
