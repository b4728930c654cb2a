import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { grating, samplePrint, syntheticPrint, syntheticSlap } from "../synthetic/mod.ts";

const PATTERNS = ["arch", "loop", "whorl"] as const;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const turn = (a, b) => Math.abs(Math.asin(Math.sin(a - b)));
// uvu's own comparison writes a diff, which takes minutes for a picture.
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The ridges' direction and period around a pixel, measured from the gray levels alone. */
function measure({ data, width }, x, y) {
  let [xx, yy, xy] = [0, 0, 0];
  for (let v = y - 6; v <= y + 6; v++) {
    for (let i = v * width + x - 6; i <= v * width + x + 6; i++) {
      const [gx, gy] = [data[i + 1] - data[i - 1], data[i - width] - data[i + width]];
      [xx, yy, xy] = [xx + gx * gx, yy + gy * gy, xy + gx * gy];
    }
  }
  const orientation = Math.atan2(2 * xy, xx - yy) / 2 + Math.PI / 2;
  const gray = (t) =>
    data[Math.round(y + t * Math.cos(orientation)) * width + Math.round(x + t * Math.sin(orientation))];
  const crossings = [];
  for (let t = -18; t < 18; t += 0.25) if (gray(t) < 128 !== gray(t + 0.25) < 128) crossings.push(t);
  return { orientation, period: (crossings[4] - crossings[0]) / 2 };
}

/** How often the ridge (or valley) nearest to a place leaves a disc around it: once, where it ends there. */
function armsAt({ data, width }, x, y, ridge) {
  const radius = 22;
  const isLine = (i) => data[i] < 135 === ridge;
  const distance = (i) => Math.hypot((i % width) - x, Math.floor(i / width) - y);
  const centre = Math.round(y) * width + Math.round(x);
  const near = Array.from({ length: 81 }, (_, i) => centre + (Math.floor(i / 9) - 4) * width + (i % 9) - 4);
  const flood = (start, belongs) => {
    const found = new Set([start]);
    for (const i of found) for (const step of [-1, 1, -width, width]) if (belongs(i + step)) found.add(i + step);
    return found;
  };
  const [start] = near.filter(isLine).sort((a, b) => distance(a) - distance(b));
  const rim = new Set(
    [...flood(start, (i) => isLine(i) && distance(i) < radius)].filter((i) => distance(i) > radius - 3),
  );
  let arms = 0;
  for (const i of rim) {
    arms++;
    for (const done of flood(i, (j) => rim.has(j))) rim.delete(done);
  }
  return arms;
}

for (const pattern of PATTERNS) {
  test(`the truth of a turned ${pattern} is what its pixels show`, () => {
    const { image, truth } = syntheticPrint({ pattern, noise: 0, angle: 0.3, coverage: 1.5, period: 12 });
    const [angles, periods] = [[], []];
    for (let y = 30; y < 370; y += 10) {
      for (let x = 30; x < 290; x += 10) {
        const seen = measure(image, x, y);
        angles.push(turn(seen.orientation, truth.orientation[y * 320 + x]));
        periods.push(Math.abs(seen.period / truth.period[y * 320 + x] - 1) || 1);
      }
    }
    assert.ok(median(angles) < 0.02, `direction is off by ${median(angles)}`);
    assert.ok(median(periods) < 0.05, `period is off by ${median(periods)}`);
  });

  test(`a ridge ends at each ending of the ${pattern}, and a valley at each bifurcation`, () => {
    const { image, truth } = syntheticPrint({ pattern, seed: 3, noise: 0, minutiae: 24, scale: 2 });
    assert.is(truth.minutiae.length, 24);
    for (const { x, y, type } of truth.minutiae)
      assert.is(armsAt(image, x, y, type === "ending"), 1, `${type} at ${x}, ${y}`);
  });
}

test("patterns have their cores and deltas", () => {
  const types = PATTERNS.map((pattern) => syntheticPrint({ pattern }).truth.singularities.map(({ type }) => type));
  assert.equal(types, [[], ["core", "delta"], ["core", "delta", "delta"]]);
});

test("a seed decides the print, and faults leave the truth alone", () => {
  const small = { width: 120, height: 150, seed: 4 };
  const clean = syntheticPrint(small);
  assert.ok(same(syntheticPrint(small), clean));
  assert.not(same(syntheticPrint({ ...small, seed: 5 }).image, clean.image));
  for (const fault of ["noise", "scars", "dry", "wet", "unevenLight"]) {
    const worn = syntheticPrint({ ...small, [fault]: 1 });
    assert.not(same(worn.image, clean.image), fault);
    assert.ok(same(worn.truth, clean.truth), fault);
  }
});

test("scale draws the same finger", () => {
  const options = { width: 160, height: 200, noise: 0, scars: 1, dry: 0.5, wet: 0.5 };
  const [plain, triple] = [syntheticPrint(options), syntheticPrint({ ...options, scale: 3 })];
  const centres = plain.image.data.map(
    (_, i) => triple.image.data[(3 * Math.floor(i / 160) + 1) * 480 + 3 * (i % 160) + 1],
  );
  assert.ok(same(centres, plain.image.data));
  assert.is(triple.image.dpi, 1500);
  assert.ok(Math.abs(triple.truth.minutiae[0].x - (3 * plain.truth.minutiae[0].x + 1)) < 1e-6);
});

test("any settings give a truth within its ranges", () => {
  const settings = fc.record({
    seed: fc.integer(),
    width: fc.integer({ min: 1, max: 150 }),
    height: fc.integer({ min: 1, max: 150 }),
    period: fc.integer({ min: 4, max: 30 }),
    coverage: fc.constantFrom(0.35, 0.92, 1.5),
    pattern: fc.constantFrom(...PATTERNS),
  });
  const property = fc.property(settings, (options) => {
    const { orientation, period, mask, minutiae } = syntheticPrint(options).truth;
    assert.ok(orientation.every((angle) => angle >= 0 && angle < Math.PI));
    assert.ok(period.every((value, i) => (mask.data[i] ? value >= options.period / 2 : value === 0)));
    assert.ok(minutiae.every(({ x, y }) => mask.data[Math.round(y) * options.width + Math.round(x)] === 255));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("coverage sets the share of the image that the finger takes", () => {
  const share = (coverage) => syntheticPrint({ coverage }).truth.mask.data.filter(Boolean).length / (320 * 400);
  assert.ok(Math.abs(share(0.35) - 0.1) < 0.01);
  assert.is(share(1.5), 1);
});

test("the samples", () => {
  assert.is(samplePrint().image.dpi, 500);
  const { image, truth } = syntheticSlap();
  assert.equal([image.width, image.height], [1600, 1500]);
  assert.is(truth.singularities.length, 7);
  assert.ok(truth.minutiae.every(({ x, y }) => truth.mask.data[Math.round(y) * 1600 + Math.round(x)] === 255));
});

test("a grating's angle is along its ridges, counter-clockwise", () => {
  assert.equal([...grating({ width: 1, height: 4, period: 4 }).data], [28, 128, 228, 128]);
  const seen = measure(grating({ period: 12, angle: 0.5 }), 32, 32);
  assert.ok(turn(seen.orientation, 0.5) < 0.02 && Math.abs(seen.period - 12) < 0.5);
});

test("bad options are named", () => {
  assert.throws(() => syntheticPrint({ dry: 2 }), /dry must be a number from 0 to 1, but is 2/);
  assert.throws(() => syntheticPrint({ pattern: "swirl" }), /"arch", "loop", "whorl"/);
  assert.throws(() => syntheticPrint({ scar: 1 }), /no option "scar"/);
  assert.throws(() => syntheticPrint({ width: 9000, height: 9000, scale: 2 }), /megapixels/);
  assert.throws(() => grating({ period: 1 }), /period/);
});

test.run();
