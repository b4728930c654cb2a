import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { noise, paint } from "../conformance/images.ts";
import { uploadImage } from "../core/backend.ts";
import { render } from "../reference/mod.ts";
import { readBytes, testKernel } from "./kernels.ts";

test("ridges are black deep inside, half as dark halfway through the fade, and absent outside", () => {
  const [response, depth] = [Uint8Array.of(0, 128, 255, 0, 0), Uint8Array.of(255, 255, 255, 96, 32)];
  assert.equal([...render(response, depth, false).image], [0, 128, 255, 127, 255]);
  assert.equal([...render(response, depth, true).image], [0, 255, 255, 0, 255]);
  assert.equal([...render(response, depth, false).mask], [255, 255, 255, 255, 0]);
});

const all = { width: 256, height: 256 };
const everyPair = { response: paint(all, (x) => x), depth: paint(all, (_, y) => y) };
const anySize = fc
  .record({ width: fc.integer({ min: 1, max: 70 }), height: fc.integer({ min: 1, max: 40 }) })
  .map((size) => ({ response: noise(size, 1), depth: noise(size, 2) }));
const inputs = fc.tuple(fc.oneof(fc.constant(everyPair), anySize, anySize), fc.boolean());

testKernel(test, inputs, (job, [{ response, depth }, binary]) => {
  const { image, mask } = job.render(uploadImage(job, response), uploadImage(job, depth), binary);
  return Promise.all([image, mask].map((handle) => readBytes(job, handle, response.data.length)));
});

test.run();
