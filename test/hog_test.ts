import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { hogKernel } from "../conformance/hog.ts";
import { noise, paint } from "../conformance/images.ts";
import { binTable } from "../core/hog_bins.ts";
import { HOG_NORMS } from "../mod.ts";
import { binOf } from "../reference/hog.ts";
import { hog } from "../reference/mod.ts";
import { testCases } from "./cases.ts";
import { engines, onBackends } from "./engines.ts";
import { rejects } from "./rejects.ts";
import { assertWithin, bytesOfText, goldenCases } from "./resize_helpers.ts";

const FAST = ["wasm", "gpu"];

testCases(test, hogKernel);

onBackends(test, "equals scikit-image, with oblong images, odd cells and every norm", async (engine) => {
  for (const { image, options, shape, features } of goldenCases("hog")) {
    const result = await engine.hog(image, options);
    assert.equal(result.shape, shape);
    assertWithin(result.data, new Float32Array(bytesOfText(features).buffer), 1e-5, JSON.stringify(options));
  }
});

test("has scikit-image's defaults", async () => {
  const { image } = goldenCases("hog")[0];
  const options = { orientations: 9, cellSize: 8, blockSize: 3, norm: "L2-Hys" };
  assert.equal(await engines.wasm.hog(image), await engines.wasm.hog(image, options));
});

test("the table of bins equals the definition for every gradient", () => {
  for (const orientations of [1, 2, 4, 8, 9, 12, 14, 28, 179, 180]) {
    const table = binTable(orientations);
    for (let down = -255; down <= 255; down++) {
      for (let right = -255; right <= 255; right++) {
        if (table[Math.abs(511 * down + right)] === binOf(right, down, orientations)) continue;
        assert.unreachable(`(${right}, ${down}) with ${orientations} bins`);
      }
    }
  }
});

onBackends(test, "8 bins keep angles near 180 degrees", async (engine) => {
  const slope = paint({ width: 9, height: 9 }, (x, y) => 240 - 30 * x + y);
  const { data } = await engine.hog(slope, { orientations: 8, cellSize: 3, blockSize: 1 });
  assertWithin(data.subarray(4 * 8, 5 * 8), [0, 0, 0, 0, 0, 0, 0, 1], 1e-6);
});

onBackends(
  test,
  "equals the reference at random sizes",
  (engine) => {
    const upTo = (max) => fc.integer({ min: 1, max });
    const options = fc.record({
      orientations: upTo(20),
      cellSize: upTo(9),
      blockSize: upTo(4),
      norm: fc.constantFrom(...HOG_NORMS),
    });
    const property = fc.asyncProperty(options, fc.nat(30), fc.nat(30), upTo(4), async (options, x, y, channels) => {
      const block = options.cellSize * options.blockSize;
      const image = noise({ width: block + x, height: block + y }, x, channels);
      assertWithin((await engine.hog(image, options)).data, hog(image, options).data, 1e-6);
    });
    return fc.assert(property, { seed: 1, numRuns: engine.backend === "gpu" ? 10 : 200 });
  },
  FAST,
);

onBackends(test, "size is the same as resizing first", async (engine) => {
  const image = noise({ width: 90, height: 70 }, 1, 3);
  for (const size of [{ width: 64, height: 128 }, { height: 35 }, { width: 90 }]) {
    assert.equal(await engine.hog(image, { size }), await engine.hog(await engine.resize(image, size)));
  }
});

onBackends(
  test,
  "bands join without a seam",
  async (engine) => {
    // The result passes the size of a band.
    const image = noise({ width: 130, height: 163 }, 1);
    const options = { cellSize: 2, blockSize: 4, orientations: 18 };
    assertWithin((await engine.hog(image, options)).data, hog(image, options).data, 1e-6);
  },
  FAST,
);

test("refuses an image smaller than a block, and bad options", async () => {
  const run = (options, width = 40) => engines.wasm.hog(noise({ width, height: 40 }, 1), options);
  await rejects(run({}, 23), /at least one block, 24x24 pixels, but is 23x40/);
  await rejects(run({ size: { width: 16 } }), /at least one block, 24x24 pixels, but is 16x16/);
  await rejects(run({ norm: "l2" }), /norm must be one of "L1", "L1-sqrt", "L2", "L2-Hys"/);
  await rejects(run({ orientations: 0 }), /orientations must be a whole number from 1 to 180/);
  await rejects(run({ size: [64, 128] }), /size has no option "0"; its options are width, height/);
  await rejects(run({ size: { width: 9000 }, cellSize: 1 }), /at most 268435456 values/);
});

test.after(() => engines.gpu?.dispose());
test.run();
