import { test } from "uvu";
import * as assert from "uvu/assert";
import { estimateKernel } from "../conformance/estimate.ts";
import { hogKernel } from "../conformance/hog.ts";
import { expectedOf, judge } from "../conformance/judge.ts";
import { resizeKernel } from "../conformance/resize.ts";
import { TUNABLE_KERNELS } from "../gpu/tuning_kernels.ts";
import { createEngine } from "../mod.ts";
import { engines, onBackends } from "./engines.ts";
import { rejects } from "./rejects.ts";

const onGpu = (name, body) => onBackends(test, name, body, ["gpu"]);
const profileOf = (shapes, adapter = engines.gpu?.adapter.name ?? "some GPU") => ({ version: 1, adapter, shapes });

async function assertConforms(engine, kernel, cases, what = "") {
  assert.ok(cases.length > 0);
  for (const input of cases) {
    const { failure } = judge(kernel, input, await expectedOf(kernel, input), await kernel.run(engine, input));
    assert.not(failure, `${what} ${input.name}: ${failure?.message}`);
  }
}

/** Each shape compiles its own shaders, so it gets the cases that span several workgroups and end inside one. */
const CASES = {
  estimate: [estimateKernel, ({ name }) => name === "w16-l2-sparse"],
  resize: [resizeKernel, ({ name }) => /^(wide-antialiased|wide-and-deep-antialiased|rgb-up-corner)$/.test(name)],
  resizeRows: [resizeKernel, ({ name }) => name === "wide-and-deep-antialiased"],
  hogCells: [hogKernel, ({ name }) => name === "small-cells"],
  hogBlocks: [hogKernel, ({ name }) => name === "small-cells"],
};

for (const [name, [kernel, isChosen]] of Object.entries(CASES)) {
  onGpu(`every shape of ${name} conforms`, async () => {
    const cases = kernel.cases().filter(isChosen);
    for (const shape of TUNABLE_KERNELS[name].candidates) {
      const engine = await createEngine({ backend: "gpu", tuning: profileOf({ [name]: shape }) });
      await assertConforms(engine, kernel, cases, `${shape}`).finally(engine.dispose);
    }
  });
}

onGpu("tune tries every candidate, picks the fastest, and its profile loads", async (engine) => {
  const profile = await engine.tune();
  for (const [name, { candidates }] of Object.entries(TUNABLE_KERNELS)) {
    const rows = profile.timings.filter(({ kernel }) => kernel === name);
    assert.equal(
      rows.map(({ shape }) => shape),
      candidates,
    );
    assert.equal(profile.shapes[name], rows.sort((a, b) => a.milliseconds - b.milliseconds)[0].shape);
  }
  for (const tuning of [profile, JSON.parse(JSON.stringify(profile))]) {
    const tuned = await createEngine({ backend: "gpu", tuning });
    await assertConforms(tuned, resizeKernel, resizeKernel.cases().slice(0, 1)).finally(tuned.dispose);
  }
});

onGpu("a profile from another adapter is refused", () =>
  rejects(
    createEngine({ backend: "gpu", tuning: profileOf({}, "other") }),
    /from the adapter "other", but this one is ".+"; make a new one/,
  ),
);

test("a broken profile is refused, with its fault", async () => {
  const open = (tuning) => createEngine({ backend: "wasm", tuning });
  await rejects(open(null), /must be an object, but is null/);
  await rejects(open("{}"), /parse its JSON first/);
  await rejects(open({ ...profileOf({}), version: 2 }), /must have version 1, but has 2/);
  await rejects(open({ version: 1 }), /must name its adapter/);
  await rejects(open(profileOf([])), /must have an object of shapes/);
  await rejects(open(profileOf({ toString: [8, 8] })), /names the kernel "toString", but the kernels are/);
  await rejects(open(profileOf({ resize: [0, 999] })), /gives resize the shape \[0,999\], but .*\[16,16\]/);
});

test("only the GPU is tuned", async () => {
  await rejects(engines.wasm.tune(), /for the gpu backend, but the backend in use is wasm/);
  await rejects(createEngine({ backend: "wasm", tuning: profileOf({}) }), /is for the gpu backend/);
});

test.after(() => engines.gpu?.dispose());
test.run();
