// Judges another program by an exported folder. Inputs, options and expected results all come from the folder.
import { checkImage } from "../core/image.ts";
import { decodeNpy } from "../io/npy.ts";
import type { Vector } from "./judge.ts";
import type { Arrays, Values } from "./kernel.ts";
import { kernelNamed, type KitOptions, namedKernels } from "./kernels.ts";
import { type CaseEntry, MANIFEST, parseManifest, pathOf } from "./manifest.ts";
import { judgeAll, type Report } from "./report.ts";

/** Gives a file of the folder by its relative path, or undefined if there is none. */
export type ReadFile = (path: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;

export interface StoredVector extends Vector {
  readonly entry: CaseEntry;
}

async function readValues(read: ReadFile, path: string): Promise<Values> {
  const bytes = await read(path);
  if (!bytes) throw new Error(`${path} is missing`);
  const { data, shape } = decodeNpy(bytes, { name: path });
  const kept = data instanceof Uint8Array || data instanceof Float32Array || data instanceof Float64Array;
  return { shape, data: kept ? data : Float64Array.from(data as ArrayLike<number | bigint>, Number) };
}

/** The outputs of a case, as the reference or the other program wrote them. */
export async function readOutputs(read: ReadFile, entry: CaseEntry, folder: "expected" | "actual"): Promise<Arrays> {
  const arrays: [string, Values][] = [];
  for (const name of Object.keys(entry.outputs)) {
    arrays.push([name, await readValues(read, pathOf(entry, `${folder}/${name}.npy`))]);
  }
  return Object.fromEntries(arrays);
}

async function readVector(read: ReadFile, entry: CaseEntry): Promise<StoredVector> {
  const kernel = kernelNamed(entry.kernel);
  const pixels = await readValues(read, pathOf(entry, "input.npy"));
  const expected = await readOutputs(read, entry, "expected");
  for (const [name, { shape }] of Object.entries(expected)) {
    if (String(shape) !== String(entry.outputs[name]?.shape)) {
      throw new Error(`expected/${name}.npy does not have the shape that the manifest states`);
    }
  }
  const [height, width] = pixels.shape;
  const image = checkImage({ data: pixels.data as Uint8Array, width, height, dpi: entry.input.dpi });
  const input = { name: entry.name, image, options: entry.options };
  // A fault in the options or outputs shows here, and is not laid at the other program's door.
  const { failure } = kernel.compare(input, expected, expected);
  if (failure) throw new Error(failure.message);
  return { kernel, entry, input, expected };
}

/** The vectors of an exported folder. A folder that is damaged is an error, and no verdict. */
export async function* storedVectors(read: ReadFile, options: KitOptions = {}): AsyncGenerator<StoredVector> {
  const names = namedKernels("checkResults", options)?.map(({ name }) => name);
  const bytes = await read(MANIFEST);
  if (!bytes) throw new Error(`The folder has no ${MANIFEST}; make one with "ridgekit conform --export DIR"`);
  const entries = parseManifest(bytes).cases.filter(({ kernel }) => names?.includes(kernel) ?? true);
  const absent = names?.find((name) => !entries.some(({ kernel }) => kernel === name));
  if (absent) throw new Error(`The folder has no cases of ${absent}`);
  for (const entry of entries) {
    yield await readVector(read, entry).catch((cause: Error) => {
      throw new Error(`Cannot use the case ${entry.kernel}/${entry.name}: ${cause.message}`, { cause });
    });
  }
}

/**
 * Judges the results that another program has written into an exported folder. One that is missing or unreadable fails.
 *
 * @example
 * ```ts
 * import { checkResults, exportCases } from "ridgekit/conformance";
 *
 * const files = new Map<string, Uint8Array>();
 * for await (const { path, bytes } of exportCases({ kernels: ["smqt"] })) files.set(path, bytes);
 * const { kernels } = await checkResults((path) => files.get(path));
 * console.log(kernels[0].failures[0].message); // smqt/worked-example/actual/image.npy is missing
 * ```
 */
export function checkResults(read: ReadFile, options: KitOptions = {}): Promise<Report> {
  return judgeAll(storedVectors(read, options), ({ entry }) => readOutputs(read, entry, "actual"));
}
