// Atomic writes. The packages for this end in a rename, which replaces whatever another run has put there meanwhile,
// and they name their temporary files so that nobody can tell later whose they were.
import { existsSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hashName } from "./hash.ts";
import { explain } from "./messages.ts";
import { look } from "./paths.ts";

const TEMPORARY = /^\.ridgekit-(\d+)-\w+\.tmp$/;

/** What becomes of a file that is in the way. With neither, it stays and the write fails. */
interface IfExisting {
  readonly replace?: boolean;
  readonly keep?: boolean;
}

/** Gives a finished file its name, unless that is taken. A hard link does both in one step. */
function publish(temporary: string, path: string): void {
  try {
    linkSync(temporary, path);
  } catch (error) {
    // FAT and some network drives have no hard links.
    if (existsSync(path)) throw error;
    renameSync(temporary, path);
  }
}

/** Writes a file whole or not at all. A link at `path` is replaced, never written through. */
export function save(path: string, bytes: Uint8Array, { replace, keep }: IfExisting = {}): void {
  const folder = dirname(path);
  const temporary = join(folder, `.ridgekit-${hashName(basename(path))}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
    writeFileSync(temporary, bytes, { flag: "wx" });
    (replace ? renameSync : publish)(temporary, path);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    // Another run of the same job got there first.
    if (keep && code === "EEXIST" && look(path)?.isFile()) return;
    throw Object.assign(new Error(`Cannot write ${path}: ${explain(cause)}`, { cause }), { code });
  } finally {
    if (existsSync(temporary)) rmSync(temporary);
  }
}

/** Removes what a killed run left of these outputs. Other shards' temporary files, which may be in use, stay. */
export function sweep(outputs: Iterable<string>): void {
  const leftovers = new Map<string, string[]>();
  for (const path of outputs) {
    const folder = dirname(path);
    if (!leftovers.has(folder)) {
      leftovers.set(folder, look(folder)?.isDirectory() ? readdirSync(folder).filter((n) => TEMPORARY.test(n)) : []);
    }
    for (const name of leftovers.get(folder)!) {
      if (Number(TEMPORARY.exec(name)![1]) === hashName(basename(path))) rmSync(join(folder, name), { force: true });
    }
  }
}
