// Pins the reference's results for the named kernels in conformance/golden/, and keeps the other kernels' as they are.
// Run it for a new kernel, or after changing a result on purpose. It needs Python with numpy.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { folderReader, writeFolder } from "../cli/conform_folder.ts";
import { storedVectors } from "../conformance/check.ts";
import { filesOf } from "../conformance/export.ts";
import { referenceVectors, type Vector } from "../conformance/judge.ts";
import { kernelNamed } from "../conformance/kernels.ts";

const FOLDER = "conformance/golden";
/** These keep the repository small: at most so many cases a kernel, spread over those of at most so many bytes. */
const MAX_CASES = 24;
const MAX_BYTES = 12_000;
/** A kernel whose cases are all larger gets its smallest few. */
const MIN_CASES = 4;

async function collect(vectors: AsyncIterable<Vector>): Promise<Vector[]> {
  const list = [];
  for await (const vector of vectors) list.push(vector);
  return list;
}

function choose(vectors: Vector[]): Vector[] {
  const bytes = ({ input, expected }: Vector): number =>
    Object.values(expected).reduce((sum, { data }) => sum + data.byteLength, input.image.data.length);
  const limit = Math.max(
    MAX_BYTES,
    ...vectors
      .map(bytes)
      .sort((a, b) => a - b)
      .slice(0, MIN_CASES),
  );
  const small = vectors.filter((vector) => bytes(vector) <= limit);
  const count = Math.min(MAX_CASES, small.length);
  return Array.from({ length: count }, (_, i) => small[Math.floor((i * small.length) / count)]);
}

const kernels = process.argv.slice(2).map(kernelNamed);
if (kernels.length === 0) throw new Error("Name the kernels to pin, as in: tsx scripts/pin_golden.ts estimate");
const python = process.env.PYTHON ?? "python3";
execFileSync(python, ["-c", "import numpy"]);

const stored = existsSync(FOLDER) ? await collect(storedVectors(folderReader(FOLDER))) : [];
const vectors = stored.filter(({ kernel }) => !kernels.includes(kernel));
for (const kernel of kernels) vectors.push(...choose(await collect(referenceVectors([kernel]))));

rmSync(FOLDER, { recursive: true, force: true });
await writeFolder(FOLDER, filesOf(vectors, { bare: true }));
// The oracle's answers are pinned too, so that the tests can hold the reference to them without Python.
execFileSync(python, ["-B", "test/numpy_port.py", FOLDER], { env: { ...process.env, PYTHONPATH: "bench/baselines" } });
console.log(`${FOLDER} holds ${vectors.length} cases`);
