// Enhancement must neither invent ridges nor lose real ones. Other tests show that the backends agree.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { CONDITIONS, truthErrors } from "../bench/truth.ts";
import { noise, paint } from "../conformance/images.ts";
import { seededRandom } from "../core/random.ts";
import { createEngine } from "../mod.ts";
import { grating, syntheticPrint, syntheticSlap } from "../synthetic/mod.ts";

const engine = await createEngine({ backend: "wasm", threads: 1 });
const size = { width: 360, height: 400 };

/** Noise with grains of about `across` by `down` pixels. */
async function blurredNoise(across, down, seed, gain = 1, mean = 128) {
  const fine = noise({ width: 2 * size.width, height: 2 * size.height }, seed);
  const coarse = await engine.resize(fine, {
    width: Math.round(size.width / across),
    height: Math.round(size.height / down),
  });
  const { data } = await engine.resize(coarse, size);
  const scale = gain * Math.sqrt(across * down);
  return paint(size, (x, y) => Math.max(0, Math.min(mean + scale * (data[y * size.width + x] - 128), 255)));
}

const random = seededRandom(1);
/** Letters of random strokes, like those of a seven-segment display. */
const STROKES = Array.from({ length: 997 }, () => Math.floor(128 * random()));

function isText(x, y, height, pitch) {
  const [width, pen] = [Math.round(0.8 * height), Math.max(2, height / 7)];
  const [u, v] = [x % width, y % pitch];
  if (u >= 0.75 * width || v >= height) return false;
  const [left, right, upper] = [u < pen, u >= 0.75 * width - pen, v < height / 2];
  const under = [v < pen, Math.abs(v - height / 2) < pen / 2, v >= height - pen];
  under.push(left && upper, left && !upper, right && upper, right && !upper);
  const letter = STROKES[(Math.floor(x / width) + 61 * Math.floor(y / pitch)) % STROKES.length];
  return under.some((on, stroke) => on && (letter >> stroke) & 1);
}

/** Whether each kind of mark on a card covers a pixel. */
const MARKS = {
  frame: (x, y) => Math.min(x, y) < 14 || Math.min(Math.abs(x - 40), Math.abs(y - 370)) < 3,
  "a line of text": (x, y) => y >= 200 && y < 400 && isText(x, y, 28, 200),
  "a page of text": (x, y) => isText(x, y, 16, 24),
  "ruled lines": (_, y) => y % 28 < 2,
  "a grid": (x, y) => x % 50 < 3 || y % 50 < 3,
  handwriting: (x, y) => Math.abs(y - 200 - 60 * Math.sin(x / 14)) < 3 * Math.hypot(1, 4.3 * Math.cos(x / 14)),
};

const RIDGELESS = {
  white: () => paint(size, () => 255),
  black: () => paint(size, () => 0),
  "a ramp": () => paint(size, (x, y) => (x + y) / 3),
  "white noise": () => noise(size, 1),
  ...Object.fromEntries(
    [2, 3, 5, 8, 12].map((grain) => [`noise of grain ${grain}`, () => blurredNoise(grain, grain, grain)]),
  ),
  "blank paper": () => blurredNoise(2, 8, 1, 0.06, 235),
  ...Object.fromEntries(
    Object.entries(MARKS).map(([name, at]) => [name, () => paint(size, (x, y) => (at(x, y) ? 30 : 245))]),
  ),
};

for (const [name, make] of Object.entries(RIDGELESS)) {
  test(`${name} gives white, an empty mask and a score of 0`, async () => {
    const { image, mask, score } = await engine.enhance(await make());
    assert.equal([score, mask.data.includes(255), image.data.some((value) => value < 255)], [0, false, false]);
  });
}

const finger = syntheticPrint({ noise: 0.3 });

for (const [name, at] of Object.entries(MARKS)) {
  test(`${name} beside a finger stays out of the mask`, async () => {
    const card = paint({ width: 700, height: 400 }, (x, y) =>
      x >= 380 ? finger.image.data[y * 320 + x - 380] : x < 340 && at(x, y) ? 30 : 245,
    );
    const { mask } = await engine.enhance(card);
    assert.not(mask.data.some((value, i) => value && i % 700 < 340));
    assert.is(mask.data[200 * 700 + 540], 255);
  });
}

async function assertNearTruth({ image, truth }, bounds = {}) {
  const errors = truthErrors(await engine.enhance(image, { maps: true }), truth);
  for (const [name, bound] of Object.entries({ direction: 4, period: 7, lost: 3, added: 3, ...bounds })) {
    assert.ok(errors[name] < bound, `${name} is ${errors[name]}`);
  }
}

for (const [name, options] of Object.entries(CONDITIONS)) {
  test(`${name}: direction, period and mask are near the truth`, () => assertNearTruth(syntheticPrint(options)));
}

test("a slap keeps every finger", () => assertNearTruth(syntheticSlap()));

test("a print on a tenth of the platen is kept whole", () =>
  assertNearTruth(syntheticPrint({ width: 800, height: 750, coverage: 0.35, noise: 0.3 })));

test("a 132x100 patch works", () =>
  assertNearTruth(syntheticPrint({ width: 132, height: 100, coverage: 3, noise: 0.3 }), { direction: 6, period: 8 }));

test("the mask does not spread from a finger over a textured ground", async () => {
  const ground = await blurredNoise(4, 4, 1, 0.3, 200);
  const small = syntheticPrint({ ...size, coverage: 0.6 });
  const data = ground.data.map((value, i) => (small.truth.mask.data[i] ? small.image.data[i] : value));
  const { lost, added } = truthErrors(await engine.enhance({ ...size, data }, { maps: true }), small.truth);
  assert.ok(lost < 3 && added < 50, `${lost} and ${added}`);
});

test("a faint finger survives beside a dark one", async () => {
  const pair = paint({ width: 640, height: 400 }, (x, y) => {
    const value = finger.image.data[y * 320 + (x % 320)];
    return x < 320 ? value : 245 - 0.2 * (245 - value);
  });
  const { mask } = await engine.enhance(pair);
  const area = (right) => mask.data.filter((value, i) => value && i % 640 >= 320 === right).length;
  assert.ok(area(true) > 0.85 * area(false), `${area(true)} of ${area(false)}`);
});

test("level and upright test patterns are kept, and their orientation runs along the ridges", async () => {
  for (const angle of [0, 0.5, Math.PI / 2, 2.5]) {
    const { mask, maps } = await engine.enhance(grating({ width: 150, height: 110, angle }), { maps: true });
    assert.is(mask.data[55 * 150 + 75], 255);
    assert.ok(Math.abs(Math.sin(maps.orientation[55 * 150 + 75] - angle)) < 0.02);
    assert.ok(maps.orientation.every((value) => value >= 0 && value < Math.PI));
  }
});

function correlation(a, b) {
  const mean = (term) => a.reduce((sum, _, i) => sum + term(i), 0) / a.length;
  const [meanA, meanB] = [mean((i) => a[i]), mean((i) => b[i])];
  const covariance = mean((i) => (a[i] - meanA) * (b[i] - meanB));
  return covariance / Math.sqrt(mean((i) => (a[i] - meanA) ** 2) * mean((i) => (b[i] - meanB) ** 2));
}

test("half and twice the resolution give the same ridges", async () => {
  const { image } = await engine.enhance(finger.image);
  for (const width of [160, 640]) {
    const other = await engine.enhance(await engine.resize(finger.image, { width }));
    const likeness = correlation(image.data, (await engine.resize(other.image, { width: 320 })).data);
    assert.ok(likeness > 0.95, `${likeness} at a width of ${width}`);
  }
});

test("the score falls as a print gets worse or smaller", async () => {
  const scoreOf = async (options) => (await engine.enhance(syntheticPrint(options).image)).score;
  const clean = await scoreOf({});
  assert.ok(clean > 70, `${clean}`);
  for (const worse of [{ noise: 1, dry: 1, wet: 1 }, { coverage: 0.5 }]) assert.ok((await scoreOf(worse)) < clean - 5);
});

/** The places around which the ridges' phase gains a whole turn: each is an ending or a bifurcation. */
function spirals({ data, width, height }, { orientation, period, mask }) {
  const phaseAt = (x, y, omegaX, omegaY) => {
    let [re, im] = [0, 0];
    for (let dy = -8; dy <= 8; dy++) {
      for (let dx = -8; dx <= 8; dx++) {
        const value = (data[(y + dy) * width + x + dx] - 128) * Math.exp(-(dx * dx + dy * dy) / 24);
        re += value * Math.cos(omegaX * dx + omegaY * dy);
        im += value * Math.sin(omegaX * dx + omegaY * dy);
      }
    }
    return Math.atan2(im, re);
  };
  const found = [];
  for (let y = 40; y < height - 40; y += 3) {
    for (let x = 40; x < width - 40; x += 3) {
      const i = y * width + x;
      if (![-40, 40, -40 * width, 40 * width].every((step) => mask.data[i + step])) continue;
      const omega = [Math.sin(orientation[i]), Math.cos(orientation[i])].map(
        (part) => (2 * Math.PI * part) / period[i],
      );
      const phases = [0, 1, 2, 3].map((k) => phaseAt(x + (k % 3 ? 3 : 0), y + (k < 2 ? 0 : 3), ...omega));
      const turns = phases.reduce(
        (sum, phase, k) => sum + Math.round((phases[(k + 1) % 4] - phase) / (2 * Math.PI)),
        0,
      );
      if (turns !== 0) found.push({ x: x + 1.5, y: y + 1.5 });
    }
  }
  return found;
}

test("endings and bifurcations stay within half a period of where they were, and no others appear", async () => {
  const options = { pattern: "arch", minutiae: 24 };
  const { image, truth } = syntheticPrint(options);
  const near = (places, { x, y }, reach) => places.some((place) => Math.hypot(place.x - x, place.y - y) <= reach);
  const flow = syntheticPrint({ ...options, minutiae: 0 }).truth;
  const before = spirals(image, flow).filter((place) => near(truth.minutiae, place, 4.5));
  const after = spirals((await engine.enhance(syntheticPrint({ ...options, noise: 0.5 }).image)).image, flow);
  assert.ok(before.length >= 8, `only ${before.length}`);
  assert.equal(
    before.filter((place) => !near(after, place, 4.5)),
    [],
  );
  assert.equal(
    after.filter((place) => !near(truth.minutiae, place, 4.5)),
    [],
  );
});

test.run();
