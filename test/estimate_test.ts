import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { compareEstimates, estimateKernel } from "../conformance/estimate.ts";
import { noise, paint, ridges } from "../conformance/images.ts";
import { MAP_NAMES } from "../core/estimate.ts";
import { toGray } from "../mod.ts";
import { estimate } from "../reference/mod.ts";
import { testCases } from "./cases.ts";
import { onBackends } from "./engines.ts";
import { rejects } from "./rejects.ts";

function assertAgrees(image, options, actual) {
  const { failure } = compareEstimates(image, options, estimate(image, options), actual);
  assert.is(failure, undefined, `${JSON.stringify(options)}: ${failure?.message}`);
}

testCases(test, estimateKernel);

onBackends(test, "agrees with the plain function for any size, fill and options", async (engine) => {
  const period = fc.integer({ min: 2, max: 80 }).map((halves) => halves / 2);
  const drawn = fc.record({
    window: fc.constantFrom(16, 32, 64),
    levels: fc.nat(8),
    stride: fc.integer({ min: 5, max: 110 }),
    periods: fc.tuple(period, period),
    margins: fc.tuple(fc.nat(40), fc.nat(20)),
    fill: fc.constantFrom("noise", "ridges", "specks"),
    seed: fc.nat(),
  });
  const property = fc.asyncProperty(drawn, async ({ periods, margins, fill, seed, ...rest }) => {
    const options = { ...rest, minPeriod: Math.min(...periods), maxPeriod: Math.max(...periods) };
    const size = { width: rest.window + margins[0], height: rest.window + margins[1] };
    const image = fill === "ridges" ? ridges(size, seed) : noise(size, seed);
    if (fill === "specks") image.data.forEach((value, i) => (image.data[i] = value < 1 ? 0 : 255));
    assertAgrees(image, options, await engine.estimate(image, options));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

onBackends(
  test,
  "deep levels agree where a few gray values fill the window, up to the largest sums",
  async (engine) => {
    const drawn = fc.record({
      window: fc.constantFrom(16, 32, 64),
      levels: fc.integer({ min: 3, max: 8 }),
      stride: fc.constantFrom(7, 15, 40),
      palette: fc.array(fc.oneof(fc.constantFrom(0, 1, 254, 255), fc.nat(255)), { minLength: 1, maxLength: 6 }),
      seed: fc.nat(),
    });
    const property = fc.asyncProperty(drawn, async ({ palette, seed, ...options }) => {
      const image = noise({ width: options.window + 2 * options.stride, height: options.window }, seed);
      image.data.forEach((value, i) => (image.data[i] = palette[Math.floor(palette.length * (value / 256) ** 4)]));
      assertAgrees(image, options, await engine.estimate(image, options));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  },
);

onBackends(test, "a flat image gives zeros, in maps of the grid's size", async (engine) => {
  const maps = await engine.estimate(
    paint({ width: 37, height: 20 }, () => 200),
    { window: 16, stride: 3 },
  );
  assert.equal([maps.width, maps.height], [13, 7]);
  for (const name of MAP_NAMES) assert.equal(maps[name], new Float32Array(13 * 7));
});

onBackends(test, "the defaults are stride 1, 2 levels, and periods from 3 to half the window", async (engine) => {
  const image = noise({ width: 21, height: 19 }, 1);
  const spelt = { window: 16, stride: 1, levels: 2, minPeriod: 3, maxPeriod: 8 };
  assert.equal(await engine.estimate(image, { window: 16 }), await engine.estimate(image, spelt));
});

onBackends(test, "colour, a canvas's clamped bytes and a view into a larger buffer go straight in", async (engine) => {
  const options = { window: 16, stride: 4 };
  const colour = noise({ width: 23, height: 18 }, 2, 4);
  const gray = toGray(colour);
  const wanted = await engine.estimate(gray, options);
  assert.equal(await engine.estimate({ ...colour, data: Uint8ClampedArray.from(colour.data) }, options), wanted);
  assert.equal(
    await engine.estimate({ ...gray, data: Uint8Array.of(9, ...gray.data, 9).subarray(1, -1) }, options),
    wanted,
  );
});

onBackends(test, "overlapping calls keep their own results, which outlive later calls", async (engine) => {
  const calls = Array.from({ length: 9 }, (_, i) => [
    ridges({ width: 64 + 5 * i, height: 90 - 3 * i }, i),
    { window: [16, 32, 64][i % 3], stride: 9 + i, levels: i },
  ]);
  const copies = structuredClone(calls);
  const failing = rejects(engine.estimate(calls[0][0], { window: 17 }), /window/);
  const results = await Promise.all(calls.map(([image, options]) => engine.estimate(image, options)));
  await failing;
  await engine.estimate(noise({ width: 100, height: 100 }, 1), { window: 16, stride: 8 });
  assert.equal(calls, copies);
  calls.forEach(([image, options], i) => assertAgrees(image, options, results[i]));
});

onBackends(test, "a bad option is named, with what is allowed", async (engine) => {
  const image = noise({ width: 64, height: 64 }, 1);
  for (const [options, message] of [
    [{ window: 24 }, /window must be one of .*16, 32, 64.*but is 24/],
    [{ window: "32" }, /window must be one of .*but is "32"/],
    [{ stride: 0 }, /stride must be a whole number of at least 1, but is 0/],
    [{ stride: 1.5 }, /stride .* but is 1.5/],
    [{ levels: 9 }, /levels must be a whole number from 0 to 8, but is 9/],
    [{ levels: -1 }, /levels .* but is -1/],
    [{ minPeriod: NaN }, /minPeriod must be a number .* but is NaN/],
    [{ maxPeriod: 0 }, /maxPeriod must be a number .* but is 0/],
    [{ minPeriod: 9, maxPeriod: 8 }, /minPeriod must be at most maxPeriod \(8\), but is 9/],
    [{ step: 2 }, /no option "step"; its options are .*stride/],
  ]) {
    await rejects(engine.estimate(image, { window: 32, ...options }), message);
  }
  await rejects(engine.estimate(image, null), /options of estimate must be an object, but are null/);
});

onBackends(test, "a bad image is named, with what is allowed", async (engine) => {
  const good = noise({ width: 40, height: 40 }, 1);
  for (const [image, message] of [
    [undefined, /must be \{ data, width, height \}, but is undefined/],
    [noise({ width: 31, height: 40 }, 1), /at least as large as the 32x32 window, but is 31x40/],
    [noise({ width: 40, height: 31 }, 1), /but is 40x31/],
    [{ ...good, data: new Float32Array(1600) }, /Uint8Array or Uint8ClampedArray, but is .*Float32Array/],
    [{ ...good, data: good.data.subarray(1) }, /1 to 4 times 1600 bytes of data, but has 1599/],
    [{ ...good, width: 0 }, /width must be a whole number from 1 to \d+, but is 0/],
    [{ ...good, height: 40.5 }, /height .* but is 40.5/],
    [{ ...good, width: 30_000, height: 30_000 }, /at most \d+ megapixels, but is 30000x30000/],
  ]) {
    await rejects(engine.estimate(image, { window: 32 }), message);
  }
});

test.run();
