import { fstatSync, lstatSync } from "node:fs";
import { extname, join } from "node:path";
import { type Destination, destinationOf, endingsOf } from "./destination.ts";
import type { CommonFlags } from "./flags.ts";
import { hashName } from "./hash.ts";
import { collect, type Collection } from "./inputs.ts";
import { count, explain, UsageError } from "./messages.ts";
import { outputStems } from "./names.ts";
import type { Operation } from "./operation.ts";
import { identity, look, STANDARD } from "./paths.ts";

/** One image, and the path of each of the operation's outputs. */
export interface Item {
  readonly input: string;
  readonly outputs: readonly string[];
}

export interface Plan extends Omit<Collection, "inputs"> {
  readonly destination: Destination;
  /** This shard's images. */
  readonly items: readonly Item[];
  /** The outputs of an item that are there already and stay. Throws if one is in the way. */
  kept(item: Item): string[];
}

async function pathsOf(args: readonly string[], { filesFrom }: CommonFlags): Promise<string[]> {
  if (args.length === 0 && filesFrom === undefined) {
    throw new UsageError("Give an image, a folder, --files-from LIST, or - for standard input");
  }
  if (args.includes(STANDARD) && (args.length > 1 || filesFrom !== undefined)) {
    throw new UsageError("Standard input (-) must be the only input");
  }
  if (args.includes(STANDARD) && process.stdin.isTTY) {
    throw new UsageError("Standard input is a terminal; pipe an image in, or name a file");
  }
  if (args.includes("")) throw new UsageError("An input's name is empty");
  return filesFrom === undefined ? [...args] : args.concat(await (await import("./text.ts")).readList(filesFrom));
}

/** Guards existing files. `inputs` are those of every shard. */
function guard(inputs: Collection["inputs"], { force, skipExisting }: CommonFlags): Plan["kept"] {
  let identities: Set<string | undefined> | undefined;
  function stays(path: string): boolean {
    try {
      if (path === STANDARD || !lstatSync(path, { throwIfNoEntry: false })) return false;
    } catch (cause) {
      throw new Error(`Cannot write ${path}: ${explain(cause)}`, { cause });
    }
    const found = look(path);
    identities ??= new Set(
      inputs.map(({ path }) => identity(path === STANDARD ? fstatSync(0, { bigint: true }) : look(path))),
    );
    if (found && identities.has(identity(found))) throw new Error(`${path} is an input, so it is never replaced`);
    if (found && !found.isFile()) throw new Error(`Cannot write ${path}: it is not a plain file`);
    if (force || (skipExisting && found)) return !force;
    throw new Error(`${path} exists; --force replaces it, and --skip-existing keeps it`);
  }
  return ({ outputs }) => outputs.filter(stays);
}

/** Settles what is read and where it is written. */
export async function makePlan(args: readonly string[], flags: CommonFlags, operation: Operation): Promise<Plan> {
  const paths = await pathsOf(args, flags);
  const piped = paths[0] === STANDARD;
  const single = piped || (flags.filesFrom === undefined && paths.length === 1 && !look(paths[0])?.isDirectory());
  const destination = destinationOf(piped ? { output: STANDARD, ...flags } : flags, operation, single);
  const endings = endingsOf(operation, destination);
  if (destination.path === STANDARD && endings.length > 1) {
    throw new UsageError(`Standard output takes one file, but these options write ${endings.length}; give -o FOLDER/`);
  }

  const { inputs, ...rest }: Collection = piped
    ? { inputs: [{ path: STANDARD, name: "stdin" }], ignored: [], earlierOutputs: [] }
    : await collect(paths, destination.path, flags.raw);
  if (inputs.length === 0) {
    const others = rest.ignored.length > 0 ? `, only ${count(rest.ignored.length, "other file")}` : "";
    throw new UsageError(`Found no images in ${[...args, flags.filesFrom ?? []].flat().join(", ")}${others}`);
  }

  const { path, file } = destination;
  const names = inputs.map(({ name }) => name);
  const stems = file
    ? [path.slice(0, path.length - extname(path).length)]
    : outputStems(names, endings).map((stem) => join(path, stem));
  const { shard } = flags;
  const items = inputs.flatMap((input, index): Item[] => {
    if (shard && (hashName(input.name) % shard.count) + 1 !== shard.index) return [];
    const outputs = endings.map((ending, part) => (file && part === 0 ? path : stems[index] + ending));
    return [{ input: input.path, outputs }];
  });
  return { ...rest, destination, items, kept: guard(inputs, flags) };
}
