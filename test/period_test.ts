import { test } from "uvu";
import * as assert from "uvu/assert";
import { noise, paint } from "../conformance/images.ts";
import { estimate } from "../reference/mod.ts";
import { grating, syntheticPrint } from "../synthetic/mod.ts";
import { engines, onBackends } from "./engines.ts";

const windowOf = async (image, options = {}) => (await engines.wasm.estimate(image, { stride: 64, ...options })).window;

test("the ridge period is measured within 5% from 4 to 30 pixels, whatever the tag says", async () => {
  for (const period of [4, 5.5, 9, 14, 21, 30]) {
    const image = { ...grating({ width: 260, height: 240, period, angle: period % 3 }), dpi: 72 };
    const { ridgePeriod } = await engines.wasm.enhance(image);
    assert.ok(Math.abs(ridgePeriod / period - 1) < 0.05, `${ridgePeriod} for ${period}`);
  }
});

test("the automatic window is 32 at 250 and 500 ppi, and 64 at 1000", async () => {
  const at = (scale) => windowOf(syntheticPrint({ width: 200, height: 240, scale, noise: 0.3 }).image);
  assert.equal([await at(0.5), await at(1), await at(2)], [32, 32, 64]);
});

test("the automatic window suits small and ridgeless images, and the periods asked for", async () => {
  const size = { width: 200, height: 200 };
  for (const image of [noise(size, 1), paint(size, () => 255), paint(size, (x) => x)])
    assert.is(await windowOf(image), 32);
  assert.is(await windowOf(grating({ width: 63, height: 200, period: 20 })), 32);
  assert.is(await windowOf(grating({ width: 31, height: 200 })), 16);
  assert.is(await windowOf(noise(size, 1), { minPeriod: 20 }), 64);
  assert.is(await windowOf(grating({ ...size, period: 20 }), { window: 32 }), 32);
});

const wide = grating({ width: 96, height: 80, period: 20, angle: 0.4 });

onBackends(test, "wide ridges give their own period by default, and no harmonic", async (engine) => {
  const { window, omegaX, omegaY } = await engine.estimate(wide, { stride: 32 });
  assert.is(window, 64);
  omegaX.forEach((x, i) => assert.ok(Math.abs((2 * Math.PI) / Math.hypot(x, omegaY[i]) - 20) < 1));
});

test("the reference's own function chooses the same window", () => {
  assert.is(estimate(wide, { stride: 32 }).window, 64);
});

test.run();
