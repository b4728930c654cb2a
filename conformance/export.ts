import { encodeImage } from "../io/encode.ts";
import { encodeNpy } from "../io/npy.ts";
import { referenceVectors, type Vector } from "./judge.ts";
import { type Arrays, type Values, valuesOfImage } from "./kernel.ts";
import { KERNELS, type KitOptions, namedKernels } from "./kernels.ts";
import { type ArrayEntry, type CaseEntry, FORMAT, MANIFEST, type Manifest, pathOf, VERSION } from "./manifest.ts";

/** A file of an exported folder. Its path is relative, with forward slashes. */
export interface ExportedFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const README = `# ridgekit conformance cases

${MANIFEST} lists the cases. Each has a \`kernel\`, a \`name\`, its \`options\`, and the shape and type of its arrays.
Its files are in KERNEL/NAME/:

    input.npy             8-bit pixels: rows, columns and, if there are several, channels
    input.pgm             the same, where the input is gray
    expected/OUTPUT.npy   the reference's result, one file for each of the case's \`outputs\`
    stages/STAGE.npy      the reference's intermediates, to find where a port goes astray
    actual/OUTPUT.npy     your program's result: the same shape, as floats or integers

Write the files in actual/, then run:

    ridgekit conform --check THIS_FOLDER

Add \`--kernel NAME\` if you have ported only some kernels. The manifest's \`rules\` say what agreement means.
ridgekit's docs/conformance.md describes the stages.
`;

function entryOf({ shape, data }: Values): ArrayEntry {
  return { shape, dtype: data[Symbol.toStringTag].replace("Array", "").toLowerCase() };
}

function entriesOf(arrays: Arrays): Record<string, ArrayEntry> {
  return Object.fromEntries(Object.entries(arrays).map(([name, values]) => [name, entryOf(values)]));
}

/** The files that hold some vectors. `bare` leaves out all that a check does not read. */
export async function* filesOf(
  vectors: AsyncIterable<Vector> | Iterable<Vector>,
  { bare = false } = {},
): AsyncGenerator<ExportedFile> {
  const text = (path: string, content: string): ExportedFile => ({ path, bytes: new TextEncoder().encode(content) });
  const cases: CaseEntry[] = [];
  const rules: Record<string, string> = {};
  for await (const { kernel, input, expected } of vectors) {
    const { name, image, options } = input;
    const pixels = valuesOfImage(image);
    const stages = bare ? {} : ((await kernel.stages?.(input)) ?? {});
    const entry: CaseEntry = {
      kernel: kernel.name,
      name,
      options,
      input: { ...entryOf(pixels), dpi: image.dpi },
      outputs: entriesOf(expected),
      stages: entriesOf(stages),
    };
    cases.push(entry);
    rules[kernel.name] = kernel.rule;
    yield { path: pathOf(entry, "input.npy"), bytes: encodeNpy(pixels) };
    if (!bare && image.channels === 1)
      yield { path: pathOf(entry, "input.pgm"), bytes: await encodeImage(image, "pgm") };
    for (const [folder, arrays] of Object.entries({ expected, stages })) {
      for (const [array, values] of Object.entries(arrays)) {
        yield { path: pathOf(entry, `${folder}/${array}.npy`), bytes: encodeNpy(values) };
      }
    }
  }
  if (!bare) yield text("README.md", README);
  // Last, so that an export that was cut short cannot be checked.
  const manifest: Manifest = { format: FORMAT, version: VERSION, rules, cases };
  // Lists of numbers stay on one line.
  const json = JSON.stringify(manifest, null, 2).replace(/\[[\d\s,]+\]/g, (list) => list.replace(/\s/g, ""));
  yield text(MANIFEST, `${json}\n`);
}

/**
 * The inputs, options, expected results and intermediates of every case, as files that any language reads.
 *
 * @example
 * ```ts
 * import { exportCases } from "ridgekit/conformance";
 *
 * const files = new Map<string, Uint8Array>();
 * for await (const { path, bytes } of exportCases({ kernels: ["smqt"] })) files.set(path, bytes);
 * console.log(files.has("manifest.json")); // true
 * ```
 */
export function exportCases(options: KitOptions = {}): AsyncGenerator<ExportedFile> {
  return filesOf(referenceVectors(namedKernels("exportCases", options) ?? KERNELS));
}
