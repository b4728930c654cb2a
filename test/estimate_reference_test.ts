import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { noise, paint, ridges } from "../conformance/images.ts";
import { estimate, estimateSettings, findPeaks, windowStart } from "../reference/mod.ts";
import { grating } from "../synthetic/mod.ts";

const near = (actual, expected, bound) => assert.ok(Math.abs(actual - expected) <= bound, `${actual}, not ${expected}`);

/** The results of an image that is one window large. */
function waveOf(image, options = {}) {
  const { peak, omegaX, omegaY, quality } = estimate(image, { window: image.width, stride: image.width, ...options });
  return { peak: peak[0], omegaX: omegaX[0], omegaY: omegaY[0], quality: quality[0] };
}

test("gratings give their direction within 1.5 degrees and their period within 3%", () => {
  for (const period of [4.2, 5, 6.5, 9, 11, 14]) {
    for (let degrees = 0; degrees < 180; degrees += 7.5) {
      const angle = (degrees * Math.PI) / 180;
      const { omegaX, omegaY, quality } = waveOf(grating({ width: 32, height: 32, period, angle }));
      const omega = Math.hypot(omegaX, omegaY);
      near((omegaX * Math.cos(angle) - omegaY * Math.sin(angle)) / omega, 0, Math.sin((1.5 * Math.PI) / 180));
      near((2 * Math.PI) / omega / period, 1, 0.03);
      assert.ok(quality > 0.9, `quality ${quality} at period ${period}, ${degrees} degrees`);
    }
  }
});

test("without SMQT, a cosine on a bin gives its amplitude and frequency, with y pointing down", () => {
  for (const n of [16, 32, 64]) {
    const [omegaX, omegaY] = [-3, 4].map((k) => (2 * Math.PI * k) / n);
    const image = paint({ width: n, height: n }, (x, y) => Math.round(128 + 100 * Math.cos(omegaX * x + omegaY * y)));
    const wave = waveOf(image, { levels: 0 });
    near(wave.peak, 100, 0.3);
    near(wave.omegaX, omegaX, 1e-3);
    near(wave.omegaY, omegaY, 1e-3);
    near(wave.quality, 1, 1e-3);
  }
});

test("the band picks between two waves, and both count towards quality", () => {
  const image = paint({ width: 64, height: 64 }, (x, y) =>
    Math.round(128 + 80 * Math.cos((Math.PI * x) / 8) + 40 * Math.cos((Math.PI * y) / 2)),
  );
  const [strong, weak] = [{}, { maxPeriod: 4 }].map((band) => waveOf(image, { levels: 0, ...band }));
  near(strong.omegaX, Math.PI / 8, 1e-3);
  near(strong.quality, 0.8, 0.01);
  near(weak.omegaY, Math.PI / 2, 1e-3);
  near(weak.quality, 0.2, 0.01);
});

test("white noise has a quality under 0.15", () => {
  const { quality } = estimate(noise({ width: 160, height: 160 }, 1), { window: 32, stride: 16 });
  assert.ok(
    quality.every((value) => value > 0 && value < 0.15),
    `${Math.max(...quality)}`,
  );
});

test("of two equal neighbours, the first in scan order is the peak", () => {
  for (const [dx, dy] of [
    [1, 0],
    [-1, 1],
    [0, 1],
    [1, 1],
  ]) {
    const power = new Float64Array(16 * 16);
    power[3 * 16 + 4] = power[(3 + dy) * 16 + 4 + dx] = 1;
    assert.equal(findPeaks({ n: 16, power }), [{ kx: 4, ky: 3, power: 1 }]);
  }
});

test("windows are centred on their cells, and stay inside the image", () => {
  const settings = estimateSettings({ window: 16, stride: 7 });
  assert.equal(
    [0, 1, 2, 3, 4, 5].map((cell) => windowStart(cell, 37, settings)),
    [0, 2, 9, 16, 21, 21],
  );
});

test("gain and offset change nothing", () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 8 }), fc.nat(60), (seed, levels, offset) => {
    const image = ridges({ width: 32, height: 32 }, seed);
    const dim = { ...image, data: image.data.map((value) => value >> 2) };
    const bright = { ...image, data: dim.data.map((value) => 3 * value + offset) };
    assert.equal(waveOf(bright, { levels }), waveOf(dim, { levels }));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a mirrored window gives the mirrored wave", () => {
  const property = fc.property(fc.nat(), (seed) => {
    const image = ridges({ width: 32, height: 32 }, seed);
    const [wave, mirrored] = [image, paint(image, (x, y) => image.data[32 * y + 31 - x])].map((each) => waveOf(each));
    near(mirrored.peak, wave.peak, 1e-6);
    near(mirrored.quality, wave.quality, 1e-6);
    // A wave and its opposite are the same wave, so only the product's sign is fixed.
    near(mirrored.omegaX * mirrored.omegaY, -wave.omegaX * wave.omegaY, 1e-6);
  });
  fc.assert(property, { seed: 2, numRuns: 30 });
});

test.run();
