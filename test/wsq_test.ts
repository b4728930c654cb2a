import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeImage } from "../io/mod.ts";
import { assertRefused, fileOf, largestDifference, noise, variant } from "./io_files.ts";
import { FILTERS, writeWsq } from "./wsq_writer.ts";

const side = fc.integer({ min: 1, max: 70 });

for (const taps of Object.keys(FILTERS)) {
  test(`${taps} taps give back every pixel, at any size and restart interval`, async () => {
    const property = fc.asyncProperty(side, side, fc.constantFrom(0, 1, 37), async (width, height, restart) => {
      const image = noise(width, height);
      assert.is(largestDifference((await decodeImage(writeWsq(image, { taps, restart }))).data, image.data), 0);
    });
    await fc.assert(property, {
      seed: 1,
      numRuns: 20,
      examples: [
        [1, 1, 0],
        [1, 9, 0],
        [2, 1, 0],
      ],
    });
  });
}

test("a flat picture, which is all long runs of zeros, comes back", async () => {
  const image = { data: new Uint8Array(90 * 70).fill(250), width: 90, height: 70 };
  assert.equal((await decodeImage(writeWsq(image))).data, image.data);
});

test("the PPI comes from NIST's comment, wherever it stands, and from no other", async () => {
  const dpiOf = async (comment) => (await decodeImage(writeWsq(noise(8, 8), { comment }))).dpi;
  assert.is(await dpiOf("NIST_COM 3\nPIX_WIDTH 8\nPPI 1000"), 1000);
  assert.is(await dpiOf("NIST_COM 2\nPPI -1"), undefined);
  assert.is(await dpiOf("PPI 300 was asked for"), undefined);
});

test("padding is not taken for data where a table makes a code of ones, as early encoders did", async () => {
  const file = Buffer.from(writeWsq({ data: new Uint8Array(16).fill(120), width: 4, height: 4 }));
  const table = [0xff, 0xa6, 0, 21, 0, 2, ...Array(15).fill(0), 16, 200]; // 0 is a run of 16 zeros, 1 is index 20.
  const block = [0xff, 0xa3, 0, 3, 0, 0b0111_1111, 0xff, 0xa1];
  const image = await decodeImage(fileOf(file.subarray(0, file.indexOf("\xff\xa6", 0, "latin1")), table, block));
  assert.equal(image.data, new Uint8Array(16).fill(120));
});

test("a file that has lost or gained coded data is refused", async () => {
  const file = variant("wsq-225.wsq");
  await assertRefused(Uint8Array.from([...file.subarray(0, -40), 0xff, 0xa1]), /corrupt/);
  await assertRefused(Uint8Array.from([...file.subarray(0, -2), ...Array(40).fill(0), 0xff, 0xa1]), /corrupt/);
});

test.run();
