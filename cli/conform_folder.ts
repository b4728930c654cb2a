// An exported folder of conformance cases, on disk.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { ExportedFile, ReadFile } from "../conformance/mod.ts";
import { UsageError } from "./messages.ts";

/** Writes the files into a folder that is new or empty, and returns how many there were. */
export async function writeFolder(folder: string, files: AsyncIterable<ExportedFile>): Promise<number> {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new UsageError(`Cannot export to ${folder}: it must be a new or empty folder`);
  }
  let count = 0;
  for await (const { path, bytes } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes, { flag: "wx" });
    count++;
  }
  return count;
}

/** Reads plain files within a folder, and follows no link out of it. */
export function folderReader(folder: string): ReadFile {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`Cannot check ${folder}: it is not a folder`);
  }
  const root = join(realpathSync(folder), sep);
  return (path) => {
    if (!existsSync(join(root, path))) return undefined;
    const real = realpathSync(join(root, path));
    if (!real.startsWith(root)) throw new Error(`${path} is a link that leads out of ${folder}`);
    if (!statSync(real).isFile()) throw new Error(`${path} is not a file`);
    return readFileSync(real);
  };
}
