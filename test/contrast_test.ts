import { test } from "uvu";
import * as assert from "uvu/assert";
import { paint } from "../conformance/images.ts";
import { uploadImage } from "../core/backend.ts";
import { contrast } from "../reference/mod.ts";
import { cellImages, readBytes, testKernel } from "./kernels.ts";

const size = { width: 48, height: 8 };

test("every flat gray gives mid gray, no detail, and its own sum", () => {
  for (let gray = 0; gray < 256; gray++) {
    const { image, sums } = contrast(paint({ width: 8, height: 8 }, () => gray));
    assert.ok(image.data.every((value) => value === 128));
    assert.equal([...sums], [0, 64 * gray]);
  }
});

test("faint dark ridges and strong light ones come out nearly alike", () => {
  const wave = (mean, amplitude) => paint(size, (x) => Math.round(mean + amplitude * Math.cos((2 * Math.PI * x) / 9)));
  const [faint, strong] = [wave(40, 15), wave(150, 100)].map((image) => contrast(image).image.data);
  for (let x = 12; x < 36; x++) assert.ok(Math.abs(faint[x] - strong[x]) <= 9, `${faint[x]} and ${strong[x]}`);
  assert.ok(strong[18] > 195);
});

testKernel(test, cellImages, (job, image) => {
  const { image: even, sums } = job.contrast(uploadImage(job, image));
  return Promise.all([readBytes(job, even.data, image.data.length), readBytes(job, sums, image.data.length / 16)]);
});

test.run();
