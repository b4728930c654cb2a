// The comparison must refuse what is wrong, however slightly, and excuse only what the spectrum explains.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { paint, ridges, speck } from "../conformance/images.ts";
import { compareEstimates, conform, KERNELS } from "../conformance/mod.ts";
import { findSummits } from "../conformance/possible_peaks.ts";
import { MAP_NAMES } from "../core/estimate.ts";
import { createEngine } from "../mod.ts";
import * as reference from "../reference/mod.ts";
import { rejects } from "./rejects.ts";

const SIZE = { width: 32, height: 32 };
const ONE_CELL = { window: 32, stride: 32, levels: 0 };
const ZEROS = { peak: 0, omegaX: 0, omegaY: 0, quality: 0 };

/** Judges the reference's own result for one window, with some values replaced. */
function judgeChanged(image, change, options = ONE_CELL) {
  const expected = reference.estimate(image, options);
  const wave = Object.fromEntries(MAP_NAMES.map((name) => [name, expected[name][0]]));
  const changed = Object.entries(change(wave)).map(([name, value]) => [name, Float32Array.of(value)]);
  return compareEstimates(image, options, expected, { ...expected, ...Object.fromEntries(changed) });
}

const cosine = (i, bin) => Math.cos((2 * Math.PI * bin * (i - 15.5)) / 32);
const crossed = (across, down) => paint(SIZE, (x, y) => Math.round(128 + across * cosine(x, 5) + down * cosine(y, 5)));
const swapAxes = ({ omegaX, omegaY }) => ({ omegaX: omegaY, omegaY: omegaX });

test("each map passes just inside the tolerance, and fails just outside it or as NaN", () => {
  for (const name of MAP_NAMES) {
    const offBy = (error) =>
      judgeChanged(ridges(SIZE, 1), (wave) => ({ [name]: wave[name] + error * (1 + Math.abs(wave[name])) }));
    const inside = offBy(0.9e-4);
    assert.equal([inside.failure, inside.nearTies], [undefined, 0]);
    assert.ok(Math.abs(inside.worstError - 0.9e-4) < 1e-6);
    for (const error of [1.2e-4, -1.2e-4, NaN, Infinity]) assert.is(offBy(error).failure?.output, name);
  }
});

test("either of two tied peaks is excused and counted, but not one that is 2% weaker", () => {
  const { failure, nearTies } = judgeChanged(crossed(50, 50), swapAxes);
  assert.equal([failure, nearTies], [undefined, 1]);
  assert.ok(judgeChanged(crossed(50, 49), swapAxes).failure);
});

test("a tie excuses nothing else in its cell", () => {
  for (const name of MAP_NAMES) {
    const change = (wave) => {
      const rival = { ...wave, ...swapAxes(wave) };
      return { ...rival, [name]: rival[name] * 1.001 + 0.001 };
    };
    assert.ok(judgeChanged(crossed(50, 50), change).failure, name);
  }
  assert.ok(judgeChanged(crossed(50, 50), () => ZEROS).failure);
});

test("two tied neighbours are one summit, which is certain unless the tie runs on past it", () => {
  const summitsOf = (...bins) => {
    const power = new Float64Array(16 * 16);
    for (const [kx, ky, value] of bins) power[ky * 16 + kx] = value;
    const summits = findSummits({ n: 16, power }, 0.01).filter((summit) => summit.bins[0].power > 0);
    return summits.map((summit) => [summit.bins.map(({ kx }) => kx), summit.certain]);
  };
  assert.equal(summitsOf([3, 4, 1], [4, 4, 0.9]), [[[3], true]]);
  assert.equal(summitsOf([3, 4, 1], [4, 4, 0.99]), [[[3, 4], true]]);
  assert.equal(summitsOf([3, 4, 1], [4, 4, 0.99], [5, 4, 2]), [
    [[3], false],
    [[5], true],
  ]);
});

test("a flat spectrum excuses no other amplitude, no frequency out of band and no NaN", () => {
  const image = speck(SIZE, 255, 0);
  const omega = (bin) => (2 * Math.PI * bin) / 32;
  assert.ok(judgeChanged(image, ({ peak }) => ({ peak: 1.5 * peak })).failure);
  assert.ok(judgeChanged(image, () => ({ omegaX: omega(14), omegaY: omega(14) })).failure);
  for (const name of MAP_NAMES) assert.ok(judgeChanged(image, () => ({ [name]: NaN })).failure);
});

test("a flat window must give zeros", () => {
  assert.ok(
    judgeChanged(
      paint(SIZE, () => 9),
      () => ({ peak: 0.002, quality: 1 }),
    ).failure,
  );
});

test("one wrong cell among thousands is found and named, and so is a wrong size", () => {
  const [image, options] = [ridges({ width: 70, height: 50 }, 1), { window: 16 }];
  const expected = reference.estimate(image, options);
  const actual = structuredClone(expected);
  actual.omegaY[31 * 70 + 44] += 0.001;
  const { failure } = compareEstimates(image, options, expected, actual);
  assert.equal([failure.output, failure.at], ["omegaY", [31, 44]]);
  const turned = { ...expected, width: 50, height: 70 };
  assert.match(compareEstimates(image, options, expected, turned).failure.message, "shape [70, 50]");
});

const wasm = await createEngine({ backend: "wasm" });
const shifted = (image) => ({ ...image, data: image.data.map((_, i) => image.data.at(i - image.channels)) });
const WRONG = {
  "shifts its windows by a pixel": (image, options) => wasm.estimate(shifted(image), options),
  "ignores the band": (image, options) => wasm.estimate(image, { ...options, minPeriod: 1, maxPeriod: 1000 }),
};

for (const [fault, estimate] of Object.entries(WRONG)) {
  test(`a backend that ${fault} fails, with a cell and a picture`, async () => {
    const { passed, kernels } = await conform({ estimate });
    assert.is(passed, false);
    assert.equal(
      kernels.map(({ kernel }) => kernel),
      ["estimate"],
    );
    const [failure] = kernels[0].failures;
    assert.is(failure.at.length, 2);
    assert.is(failure.picture().channels, 3);
  });
}

test("plain synchronous functions pass, and can be timed", async () => {
  const { passed, kernels } = await conform({ smqt: reference.smqt }, { timing: true });
  assert.equal([passed, kernels[0].worstError, kernels[0].nearTies], [true, 0, 0]);
  assert.ok(Number.isFinite(kernels[0].timing.speedup));
});

test("a subject that throws, returns nothing or changes its input fails each case", async () => {
  const inPlace = (image, options) => {
    const result = reference.smqt(image, options);
    image.data[0]++;
    return result;
  };
  for (const smqt of [() => Promise.reject(new Error("no device")), () => undefined, () => ({}), inPlace]) {
    const [{ cases, failures }] = (await conform({ smqt })).kernels;
    assert.is(failures.length, cases);
  }
});

test("checking nothing is an error, not a pass", async () => {
  await rejects(conform({}), /has no method smqt or estimate/);
  await rejects(conform({ smqt: reference.smqt }, { kernels: ["estimate"] }), /has no method estimate/);
  await rejects(conform(reference, { kernels: [] }), /at least one name/);
  await rejects(conform(reference, { kernels: ["fft"] }), /must be one of "smqt", .* but is "fft"/);
});

test("cases are the same on every run, with names fit for folders and options that JSON keeps", () => {
  for (const kernel of KERNELS) {
    const cases = kernel.cases();
    assert.is(new Set(cases.map(({ name }) => name.toLowerCase())).size, cases.length);
    kernel.cases().forEach(({ name, image, options }, i) => {
      assert.match(name, /^[\w-]+$/);
      assert.is(Buffer.compare(image.data, cases[i].image.data), 0);
      assert.equal(JSON.parse(JSON.stringify(options)), cases[i].options);
    });
  }
});

test.run();
