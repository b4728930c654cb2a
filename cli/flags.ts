import { InvalidArgumentError, Option } from "commander";
import type { BackendName } from "../core/backend.ts";
import type { Size } from "../core/image.ts";
import type { OutputFormat, RawOptions } from "../io/mod.ts";

export const BACKENDS = ["auto", "wasm", "gpu", "reference"];

/** Part `index`, from 1, of `count`. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** The flags that every image command has. */
export interface CommonFlags {
  readonly output?: string;
  readonly format?: OutputFormat;
  readonly filesFrom?: string;
  readonly raw?: RawOptions;
  readonly force?: boolean;
  readonly skipExisting?: boolean;
  readonly shard?: Shard;
  readonly backend: BackendName | "auto";
  readonly threads?: number;
  readonly tuning?: string;
  readonly json?: boolean;
}

/** Parses a number. Its range is the library's to check. */
export function number(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("It must be a number, such as 8 or 9.5.");
}

export function size(text: string): Size {
  const [, width, height] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError("It must be a width and a height, such as 64x128.");
  return { width: Number(width), height: Number(height) };
}

function shard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It must be i/n with i from 1 to n, such as 1/4.");
}

/** Fresh options, since commander's belong to one command. */
export function commonOptions(): Record<string, Option[]> {
  return {
    "Files:": [
      new Option("-o, --output <path>", "a folder; for one image also a file, or - for standard output"),
      new Option("--format <name>", "of pictures (default: by the output's name, else png)").choices([
        "png",
        "tiff",
        "pgm",
      ]),
      new Option("--files-from <list>", "read inputs from a list, one a line; - for standard input"),
      new Option("--raw <WxH>", "the size of inputs that have no header (8 or 16 bits, gray)").argParser(size),
      new Option("-f, --force", "replace existing outputs").conflicts("skipExisting"),
      new Option("--skip-existing", "keep existing outputs, and write the missing ones"),
      new Option("--shard <i/n>", "do part i of n, counted from 1").argParser(shard),
    ],
    "Running:": [
      new Option("--backend <name>", "where to compute").choices(BACKENDS).default("auto"),
      new Option("--threads <n>", "the most cores to use (default: all)").argParser(number),
      new Option("--tuning <file>", "a GPU profile from `ridgekit tune`"),
      new Option("--json", "print a line of JSON for each file"),
    ],
  };
}
