import { test } from "uvu";
import * as assert from "uvu/assert";
import { folderReader } from "../cli/conform_folder.ts";
import { readOutputs, storedVectors } from "../conformance/check.ts";
import { expectedOf } from "../conformance/judge.ts";
import { checkResults, KERNELS } from "../conformance/mod.ts";
import { judgeAll } from "../conformance/report.ts";
import { PORTED } from "./numpy.ts";

/** Enhancement's rule leaves room for single precision. The reference needs room only for a few pixels to round over. */
const MAX_DRIFT = 1e-3;

const read = folderReader("conformance/golden");
const reference = ({ kernel, input }) => expectedOf(kernel, input);
const faults = ({ kernels }) => kernels.flatMap(({ failures }) => failures.map((f) => `${f.case}: ${f.message}`));

for (const { name } of KERNELS) {
  test(`the reference still gives the pinned results of ${name}`, async () => {
    const report = await judgeAll(storedVectors(read, { kernels: [name] }), reference);
    const advice = `If the change is meant, run: npx tsx scripts/pin_golden.ts ${name}`;
    assert.equal(faults(report), [], advice);
    assert.ok(report.kernels[0].worstError <= MAX_DRIFT, `The results have drifted. ${advice}`);
  });
}

test("the reference agrees with the NumPy oracle's pinned results to single precision", async () => {
  async function* oracleVectors() {
    for await (const vector of storedVectors(read, { kernels: PORTED })) {
      yield { ...vector, expected: await readOutputs(read, vector.entry, "actual") };
    }
  }
  const report = await judgeAll(oracleVectors(), reference);
  assert.equal(faults(report), []);
  for (const { worstError } of report.kernels) assert.ok(worstError < 2 ** -23, `${worstError}`);
});

test("a stored folder of version 1 can be checked", async () => {
  assert.equal(faults(await checkResults(read, { kernels: PORTED })), []);
});

test("a pinned result that the reference no longer gives is not excused as a near tie", async () => {
  async function* drifted() {
    for await (const vector of storedVectors(read, { kernels: ["estimate"] })) {
      const { data } = vector.expected.peak;
      data[0] += 3e-4 * (1 + data[0]);
      yield vector;
    }
  }
  const [{ cases, failures }] = (await judgeAll(drifted(), reference)).kernels;
  assert.is(failures.length, cases);
});

test.run();
