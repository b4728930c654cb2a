import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { paint } from "../conformance/images.ts";
import { uploadImage } from "../core/backend.ts";
import { NO_FILTER } from "../core/enhance/constants.ts";
import { chooseFilters, FILTERS } from "../core/enhance/filter_bank.ts";
import { seededRandom } from "../core/random.ts";
import { matchedFilter } from "../reference/mod.ts";
import { cellImages, readBytes, testKernel } from "./kernels.ts";

/** The response at a crest of a wave of amplitude 50, to the filter for the same period and another direction. */
function crest(period, waveDirection, filterDirection) {
  const [cos, sin] = [Math.cos(Math.PI * waveDirection), Math.sin(Math.PI * waveDirection)];
  const phase = (x, y) => (2 * Math.PI * ((x - 12) * cos + (y - 12) * sin)) / period;
  const image = paint({ width: 24, height: 24 }, (x, y) => Math.round(128 + 50 * Math.cos(phase(x, y))));
  const all = (value) => new Float32Array(9).fill(value);
  const field = { width: 3, height: 3, direction: all(filterDirection), period: all(period), depth: all(255) };
  return matchedFilter(image, chooseFilters(field)).data[12 * 24 + 12] - 128;
}

test("a filter passes its own wave at one gain, and stops the wave across it", () => {
  for (const period of [5.3, 7.5, 10.6]) {
    for (const direction of [0, 0.13, 0.25, 0.5, 0.81, 0.995]) {
      assert.ok(Math.abs(crest(period, direction, direction) - 58) <= 3, `${period} ${direction}`);
      assert.ok(Math.abs(crest(period, direction + 0.5, direction)) <= 4, `${period} ${direction} across`);
    }
  }
});

const inputs = fc.tuple(cellImages, fc.nat()).map(([image, seed]) => {
  const random = seededRandom(seed);
  const filters = new Int32Array(image.data.length / 16).map(() => (random() < 0.2 ? NO_FILTER : FILTERS * random()));
  return { image, filters };
});

testKernel(test, inputs, async (job, { image, filters }) => [
  await readBytes(job, job.matchedFilter(uploadImage(job, image), filters).data, image.data.length),
]);

test.run();
