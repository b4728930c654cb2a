import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { wasmBackend } from "../assembly/host/backend.ts";
import { compileKernels } from "../assembly/host/module.ts";
import { enhanceKernel } from "../conformance/enhance.ts";
import { noise, ridges } from "../conformance/images.ts";
import { engineOn } from "../engine/engine.ts";
import { syntheticPrint } from "../synthetic/mod.ts";
import { testCases } from "./cases.ts";
import { engines, onBackends } from "./engines.ts";
import { rejects } from "./rejects.ts";

const engine = engines.wasm;
const print = syntheticPrint({ width: 171, height: 203, noise: 0.3 }).image;
const same = (a, b, what) => assert.is(Buffer.compare(a.data, b.data), 0, what);

testCases(test, enhanceKernel);

test("the cases of agreement that have ridges are not passed by an empty mask", async () => {
  const empty = [];
  for (const { name, image, options } of enhanceKernel.cases()) {
    if (!(await engine.enhance(image, options)).mask.data.includes(255)) empty.push(name);
  }
  assert.equal(empty, ["noise-rgb", "white", "one-pixel"]);
});

test("the result has the input's size and resolution, is white off the mask, and leaves the input alone", async () => {
  const input = { ...print, data: print.data.slice(), dpi: 508 };
  const { image, mask, score, ...rest } = await engine.enhance(input);
  same(input, print);
  for (const { width, height, channels, dpi } of [image, mask])
    assert.equal([width, height, channels, dpi], [171, 203, 1, 508]);
  assert.ok(mask.data.every((value, i) => value === 255 || (value === 0 && image.data[i] === 255)));
  assert.ok(score > 20 && score <= 100);
  assert.equal(Object.keys(rest), ["ridgePeriod"]);
});

test("colour, and a negative with invert, give what the gray print gives", async () => {
  const { image } = await engine.enhance(print);
  const rgba = new Uint8ClampedArray(4 * print.data.length).map((_, i) => (i % 4 === 3 ? 255 : print.data[i >> 2]));
  same((await engine.enhance({ ...print, data: rgba })).image, image);
  const negative = { ...print, data: print.data.map((value) => 255 - value) };
  same((await engine.enhance(negative, { invert: true })).image, image);
  assert.is(negative.data[0], 255 - print.data[0]);
});

test("binary has only black and white, and is black where the shaded image is dark", async () => {
  const [shaded, binary] = [await engine.enhance(print), await engine.enhance(print, { binary: true })];
  assert.equal([...new Set(binary.image.data)].sort(), [0, 255]);
  assert.ok(shaded.image.data.every((value, i) => value >= 128 || binary.image.data[i] === 0));
});

test("a given period is used, and stages come in order", async () => {
  const { ridgePeriod, stages, image } = await engine.enhance(print, { ridgePeriod: 7.5, stages: true });
  assert.is(ridgePeriod, 7.5);
  assert.is(
    Object.keys(stages).join(" "),
    "gray scaled contrast orientation period quality fade filtered mask enhanced",
  );
  assert.equal([stages.scaled.width, stages.scaled.height], [168, 200]);
  for (const [name, { data, width, height }] of Object.entries(stages)) {
    assert.ok(data.length === width * height && new Set(data).size > 1, name);
  }
  same(stages.enhanced, image);
});

test("bad options and images are named", async () => {
  await rejects(engine.enhance(print, { ridgePeriod: 2 }), /ridgePeriod .* from 4 to 100, but is 2/);
  await rejects(engine.enhance(print, { binary: "yes" }), /binary must be/);
  await rejects(engine.enhance(print, { map: true }), /no option "map"/);
  await rejects(engine.enhance({ ...print, width: 5 }), /bytes of data/);
});

onBackends(test, "tiny and thin images give an empty mask", async (backend) => {
  for (const [width, height] of [
    [1, 1],
    [1, 70],
    [70, 2],
    [15, 15],
    [17, 33],
  ]) {
    const { image, mask, score } = await backend.enhance(noise({ width, height }, 1), { maps: true });
    assert.ok(score === 0 && image.data.every((value) => value === 255) && mask.data.every((value) => value === 0));
  }
});

test("the result is the same however the image is cut into bands", async () => {
  const backend = wasmBackend(await compileKernels());
  const side = fc.integer({ min: 1, max: 260 });
  const cuts = fc.record({
    width: side,
    height: side,
    parts: fc.integer({ min: 2, max: 30 }),
    ridgePeriod: fc.constantFrom(undefined, 5, 7.5, 11),
  });
  const property = fc.asyncProperty(cuts, async ({ parts, ridgePeriod, ...size }) => {
    const [image, options] = [ridges(size, parts), { ridgePeriod, stages: true }];
    const whole = await engine.enhance(image, options);
    const cut = await engineOn({ ...backend, parts: () => parts }).enhance(image, options);
    assert.equal([cut.score, cut.ridgePeriod], [whole.score, whole.ridgePeriod]);
    for (const name of Object.keys(whole.stages)) same(cut.stages[name], whole.stages[name], name);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.run();
