import { closeSync, openSync, readSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { type EntryInfo, readdirp } from "readdirp";
import { rawLengths } from "../io/raw.ts";
import { decodeImage, ImageFileError, type RawOptions } from "../io/mod.ts";
import { identity, look, PICTURE_EXTENSION, upwards } from "./paths.ts";

/** Enough of a file to tell its format by. */
const SIGNATURE_BYTES = 16;

export interface WalkOptions {
  /** The output folder's identity. It is not entered. */
  readonly output?: string;
  readonly raw?: RawOptions;
  /** Gathers what was hidden, or is no image by name or by content. */
  readonly ignored: string[];
}

/** Whether a file is surely no image. One that cannot be opened may be, and so fails later, by name. */
async function isStray(path: string, raw: RawOptions | undefined): Promise<boolean> {
  if (PICTURE_EXTENSION.test(path) || (raw && rawLengths(raw).includes(Number(look(path)?.size)))) return false;
  try {
    const start = new Uint8Array(SIGNATURE_BYTES);
    const file = openSync(path, "r");
    const length = readSync(file, start);
    closeSync(file);
    await decodeImage(start.subarray(0, length));
    return false;
  } catch (error) {
    return error instanceof ImageFileError && /^it is (empty|not a |a PDF|a ZIP)/.test(error.reason);
  }
}

/** The images in a folder and below it, with the broken links and closed folders, which fail when they are read. */
export async function walk(folder: string, { output, raw, ignored }: WalkOptions): Promise<string[]> {
  function isVisible({ basename, path }: EntryInfo): boolean {
    if (basename.startsWith(".")) ignored.push(join(folder, path));
    return !basename.startsWith(".");
  }
  function shouldEnter(entry: EntryInfo): boolean {
    const self = identity(look(entry.fullPath));
    const loops = [...upwards(dirname(entry.fullPath))].some((above) => identity(look(above)) === self);
    return self !== output && !loops && isVisible(entry);
  }

  const found: string[] = [];
  const entries = readdirp(folder, { fileFilter: isVisible, directoryFilter: shouldEnter });
  entries.on("warn", ({ path }: NodeJS.ErrnoException) => {
    if (path) found.push(join(folder, relative(resolve(folder), path)));
  });
  for await (const entry of entries) {
    const path = join(folder, entry.path);
    ((await isStray(path, raw)) ? ignored : found).push(path);
  }
  return found;
}
