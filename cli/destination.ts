import { extname, resolve } from "node:path";
import type { OutputFormat } from "../io/mod.ts";
import type { CommonFlags } from "./flags.ts";
import { UsageError } from "./messages.ts";
import type { Operation, Recipe } from "./operation.ts";
import { look, PICTURE_EXTENSION, STANDARD, upwards } from "./paths.ts";

const FORMATS: Record<string, OutputFormat> = { ".png": "png", ".tif": "tiff", ".tiff": "tiff", ".pgm": "pgm" };
const EXTENSIONS: Record<OutputFormat, string> = { png: ".png", tiff: ".tif", pgm: ".pgm" };
const ARRAY_EXTENSION = ".npy";

/** Where outputs go. `path` is a folder, unless `file` is set. */
export interface Destination extends Pick<Recipe, "format" | "file"> {
  readonly path: string;
}

/** Works out what `-o` means. `single` says that the input is one image. */
export function destinationOf(flags: CommonFlags, { kinds }: Operation, single: boolean): Destination {
  const { output: path, format = "png" } = flags;
  if (!path) throw new UsageError("Say where the results go: -o FOLDER/, -o FILE, or -o - for standard output");
  const extension = extname(path).toLowerCase();
  const found = look(path);
  const looksLikeFile = single ? extension !== "" : extension === ARRAY_EXTENSION || PICTURE_EXTENSION.test(path);

  if (path !== STANDARD && (found?.isDirectory() || /[/\\]$/.test(path) || !looksLikeFile)) {
    const nearest = [...upwards(resolve(path))].find(look);
    if (nearest && !look(nearest)?.isDirectory()) {
      throw new UsageError(`${nearest} is not a folder; give -o a folder, a picture's name, or - for standard output`);
    }
    return { path, format };
  }
  if (!single) throw new UsageError(`-o ${path} takes one image; for a folder, a list or several, give -o FOLDER/`);
  if (path === STANDARD) {
    if (process.stdout.isTTY) throw new UsageError("Standard output is a terminal; redirect it, or give -o FILE");
    return { path, format, file: flags.format ? "picture" : kinds[0] };
  }
  if (extension === ARRAY_EXTENSION && kinds.includes("array")) return { path, format, file: "array" };
  const named = FORMATS[extension];
  if (!named) {
    const allowed = [...(kinds.includes("array") ? [ARRAY_EXTENSION] : []), ...Object.keys(FORMATS)].join(", ");
    throw new UsageError(`Cannot write ${extension} files, only ${allowed}; for a folder, give -o ${path}/`);
  }
  if (flags.format && named !== format) throw new UsageError(`--format ${format} does not fit the name ${path}`);
  return { path, format: named, file: "picture" };
}

/** What follows the stem in the name of each output. */
export function endingsOf(operation: Operation, { format, file }: Destination): string[] {
  return operation
    .outputs(file)
    .map(({ suffix, kind }) => suffix + (kind === "array" ? ARRAY_EXTENSION : EXTENSIONS[format]));
}
