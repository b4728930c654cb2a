import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { noise, paint } from "../conformance/images.ts";
import { resizeKernel } from "../conformance/resize.ts";
import { resize } from "../reference/mod.ts";
import { testCases } from "./cases.ts";
import { engines, onBackends } from "./engines.ts";
import { rejects } from "./rejects.ts";
import { assertWithin, bytesOfText, goldenCases } from "./resize_helpers.ts";

const MODES = [{}, { antialias: false }, { antialias: false, align: "corner" }];
const FAST = ["wasm", "gpu"];
const side = fc.integer({ min: 1, max: 60 });
const size = fc.record({ width: side, height: side });
const image = fc.tuple(size, fc.nat(), fc.constantFrom(1, 2, 3, 4)).map((parts) => noise(...parts));
const check = (property, numRuns = 150) => fc.assert(property, { seed: 1, numRuns });

function mirror({ data, width, height, channels }) {
  const from = (pixel) => pixel + width - 1 - 2 * (pixel % width);
  const mirrored = data.map((_, i) => data[from(Math.floor(i / channels)) * channels + (i % channels)]);
  return { data: mirrored, width, height, channels };
}

testCases(test, resizeKernel);

onBackends(test, "equals OpenCV exactly, and Pillow within 1", async (engine) => {
  for (const [i, { image, size, opencv, pillow }] of goldenCases("resize").entries()) {
    assertWithin((await engine.resize(image, { ...size, antialias: false })).data, bytesOfText(opencv), 0, `case ${i}`);
    const { data } = await engine.resize(image, { ...size, weightByAlpha: false });
    assertWithin(data, bytesOfText(pillow), 1, `case ${i}`);
  }
});

test("corner alignment is the textbook formula, within 1", () => {
  check(
    fc.property(size, size, (from, to) => {
      const source = noise(from, 1);
      const at = (x, y) => source.data[Math.min(y, from.height - 1) * from.width + Math.min(x, from.width - 1)];
      const lerp = (t, value) => value(Math.floor(t)) * (1 - (t % 1)) + value(Math.floor(t) + 1) * (t % 1);
      const exact = paint(to, (x, y) =>
        Math.round(lerp((y * from.height) / to.height, (v) => lerp((x * from.width) / to.width, (u) => at(u, v)))),
      );
      assertWithin(resize(source, { ...to, ...MODES[2] }).data, exact.data, 1);
    }),
  );
});

onBackends(
  test,
  "equals the reference at random sizes",
  (engine) =>
    check(
      fc.asyncProperty(
        image,
        size,
        fc.constantFrom(...MODES),
        fc.boolean(),
        async (source, to, mode, weightByAlpha) => {
          const options = { ...to, ...mode, weightByAlpha };
          assertWithin((await engine.resize(source, options)).data, resize(source, options).data, 0);
        },
      ),
      engine.backend === "gpu" ? 20 : 300,
    ),
  FAST,
);

test("a flat image stays flat, however faint", () =>
  check(
    fc.asyncProperty(
      image,
      size,
      fc.constantFrom(...MODES),
      fc.constantFrom(1, 2, 128, 255),
      async (of, to, mode, last) => {
        const pixel = [...of.data.subarray(1, of.channels), last];
        const flat = { ...of, data: of.data.map((_, i) => pixel[i % of.channels]) };
        const { data } = await engines.wasm.resize(flat, { ...to, ...mode });
        assert.ok(data.every((value, i) => value === pixel[i % of.channels]));
      },
    ),
  ));

test("the same size changes nothing, and gives a copy", () =>
  check(
    fc.asyncProperty(image, fc.constantFrom(...MODES), async (source, mode) => {
      const result = await engines.wasm.resize(source, { width: source.width, height: source.height, ...mode });
      assertWithin(result.data, source.data, 0);
      assert.is.not(result.data.buffer, source.data.buffer);
    }),
  ));

test("mirroring commutes within 1", () =>
  check(
    fc.asyncProperty(image, size, fc.boolean(), async (source, to, antialias) => {
      const run = (from) => engines.wasm.resize(from, { ...to, antialias });
      assertWithin((await run(mirror(source))).data, mirror(await run(source)).data, 1);
    }),
  ));

onBackends(test, "blends in nothing from the next row or past the last", async (engine) => {
  // Black pixels, with white after each row's end and after the image's.
  const memory = new Uint8Array(400).fill(255);
  memory.set(paint({ width: 6, height: 5 }, (x) => (x === 0 ? 255 : 0)).data);
  for (const mode of MODES) {
    const source = { data: memory.subarray(0, 30), width: 6, height: 5 };
    const { data } = await engine.resize(source, { width: 19, height: 17, ...mode });
    assert.ok(data.every((value, i) => i % 19 < 8 || value === 0));
  }
});

onBackends(test, "keeps white white and gray one channel, at 1801 to 200 and to a side of 1", async (engine) => {
  const white = paint({ width: 1801, height: 7 }, () => 255);
  for (const mode of MODES) {
    for (const [width, height] of [
      [200, 3],
      [1, 9],
      [2000, 1],
    ]) {
      const result = await engine.resize(white, { width, height, ...mode });
      assert.equal(
        result,
        paint({ width, height }, () => 255),
      );
    }
  }
});

test("does not drift when resized again and again", async () => {
  const centre = ({ data, width }) =>
    data.reduce((sum, value, i) => sum + (value - 50) * (i % width), 0) /
    data.reduce((sum, value) => sum + value - 50, 0);
  for (const antialias of [true, false]) {
    let spot = paint({ width: 101, height: 9 }, (x) => (Math.abs(x - 50) < 8 ? 250 : 50));
    for (let i = 0; i < 40; i++)
      spot = await engines.wasm.resize(spot, { width: i % 2 ? 101 : 157, height: 9, antialias });
    assertWithin([centre(spot), spot.data[0]], [50, 50], 0.05);
  }
});

test("fine stripes become mid gray at the greatest ratios", async () => {
  const stripes = paint({ width: 32768, height: 1 }, (x) => 255 * (x % 2));
  for (const width of [1, 2, 8]) {
    assertWithin((await engines.wasm.resize(stripes, { width })).data, new Array(width).fill(127.5), 0.5);
  }
});

onBackends(test, "transparent pixels leave no fringe", async (engine) => {
  const redAndClearGreen = { data: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 0), width: 2, height: 1 };
  assert.equal([...(await engine.resize(redAndClearGreen, { width: 1 })).data], [255, 0, 0, 128]);
  const plain = await engine.resize(redAndClearGreen, { width: 1, weightByAlpha: false });
  assert.equal([...plain.data], [128, 128, 0, 128]);
});

test("weighting by alpha changes nothing in an opaque image", () => {
  const source = noise({ width: 31, height: 23 }, 1, 4);
  for (let i = 3; i < source.data.length; i += 4) source.data[i] = 255;
  assert.equal(resize(source, { width: 20 }), resize(source, { width: 20, weightByAlpha: false }));
});

test("keeps the proportions, and scales the resolution", async () => {
  const print = { ...noise({ width: 100, height: 75 }, 1), dpi: 1000 };
  const tags = async (source, options) => ({ ...(await engines.wasm.resize(source, options)), data: 0, channels: 0 });
  const rest = { data: 0, channels: 0 };
  assert.equal(await tags(print, { width: 50 }), { width: 50, height: 38, dpi: 500, ...rest });
  assert.equal(await tags(print, { height: 150 }), { width: 200, height: 150, dpi: 2000, ...rest });
  assert.equal(await tags(print, { width: 50, height: 75 }), { width: 50, height: 75, dpi: 500, dpiY: 1000, ...rest });
  const oblong = { ...print, dpiY: 500 };
  assert.equal(await tags(oblong, { width: 50, height: 75 }), { width: 50, height: 75, dpi: 500, ...rest });
  assert.equal(await tags(noise({ width: 90, height: 1 }, 1), { width: 3 }), { width: 3, height: 1, ...rest });
});

test("refuses bad options by name", async () => {
  const run = (options) => engines.wasm.resize(noise({ width: 4, height: 8 }, 1), options);
  await rejects(run(), /needs a width, a height or both/);
  await rejects(run({ width: 0 }), /width must be a whole number from 1 to 32768, but is 0/);
  await rejects(run({ height: 2.5 }), /height .* but is 2.5/);
  await rejects(run({ width: 20000 }), /resized image's height .* but is 40000/);
  await rejects(run({ width: 20000, height: 20000 }), /at most 100 megapixels/);
  await rejects(run({ width: 2, align: "corner" }), /needs antialias: false/);
  await rejects(run({ width: 2, antiAlias: false }), /no option "antiAlias"/);
});

onBackends(
  test,
  "bands, strips and extreme shapes equal the reference",
  async (engine) => {
    const jobs = [
      [{ width: 1201, height: 1300 }, 3, { width: 90, height: 301 }],
      [{ width: 1201, height: 1300 }, 3, { width: 90, height: 601, antialias: false }],
      [{ width: 2100, height: 2050 }, 4, { width: 3, height: 1 }],
      [{ width: 32768, height: 1 }, 3, { width: 1, height: 32768 }],
      [{ width: 1, height: 32768 }, 1, { width: 32768, height: 1 }],
    ];
    for (const [from, channels, options] of jobs) {
      const source = noise(from, 1, channels);
      assertWithin(
        (await engine.resize(source, options)).data,
        resize(source, options).data,
        0,
        JSON.stringify(options),
      );
    }
  },
  FAST,
);

test.after(() => engines.gpu?.dispose());
test.run();
