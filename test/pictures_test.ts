import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { checkImage, MAX_PIXELS, MAX_SIDE } from "../core/image.ts";
import { reduction } from "../pictures/canvas.ts";
import {
  colourOf,
  comparePicture,
  differencePicture,
  directionPicture,
  fieldOfEstimate,
  hogPicture,
  periodMap,
  periodPicture,
  qualityPicture,
} from "../pictures/mod.ts";

const pixel = ({ data, width }, x, y) => [...data.subarray(3 * (y * width + x), 3 * (y * width + x) + 3)];
const gray = (width, height, level) => ({ data: new Uint8Array(width * height).fill(level), width, height });
const WHITE = [255, 255, 255];

function evenField(width, height, { orientation = 0, period = 9, quality = 1 } = {}) {
  const map = (value) => new Float32Array(width * height).fill(value);
  return { width, height, orientation: map(orientation), period: map(period), quality: map(quality) };
}

test("wave vectors become directions along the ridges, and periods", () => {
  const omegaX = Float32Array.of(0, 0.5, 0.5, -0.5, -1e-9, 0);
  const omegaY = Float32Array.of(0.5, 0, 0.5, 0.5, 0.5, 0);
  const field = fieldOfEstimate({ width: 6, height: 1, omegaX, omegaY, quality: new Float32Array(6) });
  assert.equal(
    [...field.orientation].map((angle) => Math.round((angle * 180) / Math.PI)),
    [0, 90, 45, 135, 0, 0],
  );
  assert.equal([...field.period].map(Math.round), [13, 13, 9, 9, 13, 0]);
});

test("strokes rise to the right at 45 degrees, from a coarse field, and are left off noise", () => {
  const field = evenField(2, 1, { orientation: Math.PI / 4 });
  field.quality[1] = 0.1;
  const picture = directionPicture(gray(26, 13, 255), field);
  assert.equal(pixel(picture, 8, 4), [214, 30, 60]);
  assert.equal(pixel(picture, 8, 8), WHITE);
  assert.equal(pixel(picture, 19, 6), WHITE);
});

test("maps take the colours of their legends, and are white without ridges", () => {
  const field = evenField(3, 1);
  field.period.set([6, 12, 0]);
  field.quality.set([0.6, 1, 0]);
  const { low, high } = periodMap(field);
  assert.equal([low, high], [6, 12]);
  const size = { width: 300, height: 100 };
  const row = (picture) => [50, 150, 250].map((x) => pixel(picture, x, 50));
  assert.equal(row(periodPicture(field, size)), [colourOf(0), colourOf(1), WHITE]);
  const quality = qualityPicture(field, size);
  assert.equal(row(quality), [colourOf(0.6), colourOf(1), WHITE]);
  assert.equal([pixel(quality, 11, 115), pixel(quality, 288, 115)], [colourOf(0), colourOf(1)]);
  assert.ok(
    quality.data.subarray(3 * 300 * 125).some((level) => level < 100),
    "numbers under the bar",
  );
});

test("a comparison has before, after, and strokes only on ridges", () => {
  const enhancement = { image: gray(26, 13, 255), maps: evenField(26, 13, { period: 0 }) };
  enhancement.maps.period[6 * 26 + 6] = 9;
  const picture = comparePicture(gray(26, 13, 70), enhancement);
  assert.equal(
    [6, 34 + 6, 68 + 6, 68 + 19].map((x) => pixel(picture, x, 6)),
    [[70, 70, 70], WHITE, [214, 30, 60], WHITE],
  );
  assert.throws(() => comparePicture(gray(26, 13, 70), { ...enhancement, maps: undefined }), /maps: true/);
});

test("a HOG's line lies across the gradient, in its own cell", () => {
  const data = new Float32Array(2 * 2 * 2 * 2);
  // The second block's last cell; gradients down and to the right.
  data[14] = 1;
  const picture = hogPicture({ data, shape: [1, 2, 2, 2, 2] }, 17);
  assert.equal([picture.width, picture.height], [51, 34]);
  assert.equal([pixel(picture, 45, 22), pixel(picture, 45, 28), pixel(picture, 8, 8)], [WHITE, [0, 0, 0], [0, 0, 0]]);
  assert.throws(() => hogPicture({ data, shape: [1, 2, 2, 2, 9] }, 8), /product is 16/);
});

test("a difference shows the worst channel, and NaN", () => {
  const picture = differencePicture([1, 2, 3, 4, 5, 6], [1, 2, 3, 4.5, 5, NaN], { width: 3, height: 1 });
  assert.equal(
    [40, 130, 220].map((x) => pixel(picture, 2 * 266 + x, 40)),
    [colourOf(0), colourOf(1), WHITE],
  );
  assert.throws(() => differencePicture([1, 2], [1], { width: 2, height: 1 }), /have 2 and 1/);
});

test("any size gives a valid RGB image", () => {
  const side = fc.integer({ min: 1, max: 90 });
  const property = fc.property(side, side, fc.constantFrom(0, 9), (width, height, period) => {
    const field = evenField(Math.ceil(width / 4), Math.ceil(height / 4), { period });
    const pictures = [
      directionPicture(gray(width, height, 9), field),
      periodPicture(field),
      differencePicture(field.period, field.quality, field),
    ];
    for (const picture of pictures) assert.is(checkImage(picture).channels, 3);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("panels are reduced only where they would pass the limits of an image", () => {
  assert.is(reduction({ width: 8000, height: 8000 }), 1);
  assert.ok(3 * (8000 / reduction({ width: 8000, height: 8000 }, 3)) ** 2 <= MAX_PIXELS);
  const strip = gray(MAX_SIDE, 4, 90);
  const picture = comparePicture(strip, { image: strip, maps: evenField(MAX_SIDE, 4) });
  assert.equal(pixel(checkImage(picture), 0, 0), [90, 90, 90]);
});

test("a field with a short map is refused", () => {
  assert.throws(
    () => periodPicture({ ...evenField(2, 2), quality: new Float32Array(3) }),
    /quality for each cell, but has 3/,
  );
});

test.run();
