import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { noise } from "../conformance/images.ts";
import { smqtKernel } from "../conformance/smqt.ts";
import { smqt, smqtCodes } from "../reference/mod.ts";
import { testCases } from "./cases.ts";
import { onBackends } from "./engines.ts";
import { rejects } from "./rejects.ts";

const row = (values) => ({ data: Uint8Array.from(values), width: values.length, height: 1 });
const pixels = (max) => fc.array(fc.integer({ min: 0, max }), { minLength: 1, maxLength: 200 });
const anyLevels = fc.integer({ min: 1, max: 8 });

testCases(test, smqtKernel);

onBackends(test, "gives the worked example, shifted up to fill 8 bits", async (engine) => {
  const { data } = await engine.smqt(row([32, 48, 60, 64, 59, 47, 31, 15, 4, 0, 5, 18]), { levels: 3 });
  assert.equal(
    [...data],
    [4, 5, 6, 7, 6, 5, 3, 2, 1, 0, 1, 2].map((code) => code << 5),
  );
});

onBackends(test, "a pixel equal to the mean gets a 0", async (engine) => {
  assert.equal([...(await engine.smqt(row([10, 20, 30]), { levels: 1 })).data], [0, 0, 128]);
});

onBackends(test, "0 levels give a copy of the pixels, with their resolution", async (engine) => {
  const image = { ...row([3, 200, 7]), dpi: 500 };
  const result = await engine.smqt(image, { levels: 0 });
  assert.equal(result, { ...image, channels: 1 });
  assert.is.not(result.data.buffer, image.data.buffer);
});

onBackends(
  test,
  "equals the reference for any size, channels and levels",
  async (engine) => {
    const side = fc.integer({ min: 1, max: 70 });
    const image = fc.tuple(fc.record({ width: side, height: side }), fc.integer(), fc.integer({ min: 1, max: 4 }));
    const property = fc.asyncProperty(image, anyLevels, async ([size, seed, channels], levels) => {
      const input = noise(size, seed, channels);
      assert.equal(await engine.smqt(input, { levels }), smqt(input, { levels }));
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  },
  ["wasm", "gpu"],
);

onBackends(test, "overlapping calls keep their own results, and leave their inputs alone", async (engine) => {
  const images = Array.from({ length: 8 }, (_, i) => noise({ width: 90 - 7 * i, height: 11 + i }, i));
  const copies = structuredClone(images);
  assert.equal(
    await Promise.all(images.map((image) => engine.smqt(image))),
    copies.map((image) => smqt(image)),
  );
  assert.equal(images, copies);
});

onBackends(test, "a bad option is named, with what is allowed", async (engine) => {
  await rejects(engine.smqt(row([1]), { levels: 9 }), /levels must be a whole number from 0 to 8, but is 9/);
  await rejects(engine.smqt(row([1]), { level: 2 }), /no option "level"; its options are levels/);
});

test("gain and offset change no code", () => {
  const [gain, offset] = [fc.integer({ min: 1, max: 4 }), fc.integer({ min: 0, max: 55 })];
  const property = fc.property(pixels(50), anyLevels, gain, offset, (values, levels, a, b) => {
    assert.equal(
      smqtCodes(
        values.map((value) => a * value + b),
        levels,
      ),
      smqtCodes(values, levels),
    );
  });
  fc.assert(property, { seed: 2 });
});

test("codes keep the order of the pixels, and a further level only adds a bit", () => {
  const property = fc.property(pixels(255), fc.integer({ min: 2, max: 8 }), (values, levels) => {
    const codes = smqtCodes(
      values.toSorted((a, b) => a - b),
      levels,
    );
    assert.equal(codes, codes.toSorted());
    assert.equal(
      smqtCodes(values, levels).map((code) => code >> 1),
      smqtCodes(values, levels - 1),
    );
  });
  fc.assert(property, { seed: 3 });
});

test.run();
