import { basename, dirname, resolve } from "node:path";
import type { RawOptions } from "../io/mod.ts";
import { UsageError } from "./messages.ts";
import { commonFolder, identity, look, namesOf, upwards } from "./paths.ts";

/** An image to read. */
export interface Input {
  /** As the user gave it. */
  readonly path: string;
  /** Its place in the tree that the outputs mirror, with / between names. */
  readonly name: string;
}

export interface Collection {
  /** Each once, in the order of their names. */
  readonly inputs: Input[];
  /** What the folders held besides images. */
  readonly ignored: string[];
  /** Inputs that were left out since they lie in the output folder. */
  readonly earlierOutputs: string[];
}

interface Source {
  readonly path: string;
  readonly isFolder: boolean;
  /** The absolute folder that it is, or lies in. */
  readonly folder: string;
}

function sourceOf(path: string): Source {
  const isFolder = look(path)?.isDirectory() ?? false;
  return { path, isFolder, folder: isFolder ? resolve(path) : dirname(resolve(path)) };
}

/**
 * The sources that an earlier run wrote: on a second run, `prints/*` or a list from `find` takes in `prints/out`.
 * Other sources in the output folder are meant, as in `a.tif ../b.tif -o .`.
 */
function earlierOutputs(sources: readonly Source[], outputFolder: string): Set<Source> {
  const output = identity(look(outputFolder));
  if (output === undefined) return new Set();
  const folders = [...new Set(sources.map(({ folder }) => folder))];
  const within = new Set(folders.filter((folder) => [...upwards(folder)].some((up) => identity(look(up)) === output)));
  const inside = sources.filter(({ folder }) => within.has(folder));
  const outside = sources.filter(({ folder }) => !within.has(folder));
  if (inside.length === 0 || outside.length === 0) return new Set();

  const top = commonFolder(outside.map(({ folder }) => folder));
  const parent = namesOf(dirname(resolve(outputFolder)));
  const stemOf = ({ path }: Source): string => basename(path).split(".")[0];
  const stems = new Set(outside.map(stemOf));
  const isEarlier =
    (top.length > 0 && top.every((name, depth) => name === parent[depth])) ||
    inside.some(({ path }) => identity(look(path)) === output) ||
    inside.every((source) => stems.has(stemOf(source)));
  return new Set(isEarlier ? inside : []);
}

/** Finds the images among files and folders. Names start below the deepest folder that holds all of `paths`. */
export async function collect(paths: readonly string[], outputFolder: string, raw?: RawOptions): Promise<Collection> {
  const output = identity(look(outputFolder));
  const all = paths.map(sourceOf);
  const earlier = earlierOutputs(all, outputFolder);
  const sources = all.filter((source) => !earlier.has(source));
  const depth = commonFolder(sources.map(({ folder }) => folder)).length;
  const folders = new Set(sources.filter(({ isFolder }) => isFolder).map(({ path }) => identity(look(path))));

  const ignored: string[] = [];
  const byName = new Map<string, Input>();
  for (const { path, isFolder } of sources) {
    for (const file of isFolder ? await (await import("./walk.ts")).walk(path, { output, raw, ignored }) : [path]) {
      const name = namesOf(resolve(file)).slice(depth).join("/");
      if (!byName.has(name)) byName.set(name, { path: file, name });
    }
  }
  const inputs = [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  if (folders.size > 0) refuseFeedback(inputs, outputFolder, folders);
  return { inputs, ignored: ignored.sort(), earlierOutputs: [...earlier].map(({ path }) => path) };
}

/** Refuses outputs that would land among the inputs of a folder, where the next run would take them for inputs. */
function refuseFeedback(inputs: readonly Input[], outputFolder: string, folders: Set<string | undefined>): void {
  const top = resolve(outputFolder);
  for (const target of new Set(inputs.map(({ name }) => dirname(resolve(top, name))))) {
    for (const folder of upwards(target)) {
      if (folders.has(identity(look(folder)))) {
        throw new UsageError(`Outputs would mix with the inputs in ${folder}; give -o a folder of its own`);
      }
      if (folder === top) break;
    }
  }
}
