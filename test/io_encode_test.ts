import fc from "fast-check";
import { PNG } from "pngjs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { toGray } from "../core/gray.ts";
import { decodeImage, decodeNpy, encodeImage, encodeNpy } from "../io/mod.ts";
import { fileOf, noise } from "./io_files.ts";

const side = fc.integer({ min: 1, max: 40 });
const images = fc.tuple(side, side, fc.integer({ min: 1, max: 4 }), fc.nat()).map((args) => noise(...args));
const resolutions = fc.constantFrom({}, { dpi: 500 }, { dpi: 569 }, { dpi: 500.38 }, { dpi: 1000, dpiY: 72 });
const check = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 1 });

for (const format of ["png", "tiff"]) {
  test(`${format} keeps every channel and the resolution`, () =>
    check(images, resolutions, async (image, resolution) => {
      const file = await encodeImage({ ...image, ...resolution }, { format });
      assert.equal(await decodeImage(file), { ...image, ...resolution, format, pages: 1 });
    }));
}

test("pgm holds the gray picture", () =>
  check(images, async (image) => {
    assert.equal(await decodeImage(await encodeImage(image, "pgm")), { ...toGray(image), format: "pgm", pages: 1 });
  }));

test("pngjs reads our PNG, and we read its own under each filter", () =>
  check(side, side, fc.integer({ min: 0, max: 4 }), async (width, height, filterType) => {
    const image = noise(width, height, 4);
    const theirs = PNG.sync.read(Buffer.from(await encodeImage(image)));
    assert.equal(new Uint8Array(theirs.data), image.data);
    assert.equal((await decodeImage(PNG.sync.write(theirs, { filterType }))).data, image.data);
  }));

const npyOf = (version, header, data) =>
  fileOf("\x93NUMPY", [version, 0, header.length, 0, ...(version > 1 ? [0, 0] : [])], header, data);

test(".npy is written as NumPy writes it", () => {
  const header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }".padEnd(117) + "\n";
  assert.equal(encodeNpy({ data: Int16Array.of(1, -2), shape: [2] }), npyOf(1, header, [1, 0, 254, 255]));
});

test(".npy keeps each type and shape", () => {
  const arrays = [Float32Array, Float64Array, Uint8Array, Int16Array, Int32Array].map((Type) =>
    Type.of(9, 1, 2, 3, 4, 5, 6),
  );
  for (const whole of [...arrays, BigInt64Array.of(9n, 1n, 2n, 3n, 4n, 5n, -6n)]) {
    for (const [shape, count] of [
      [[6], 6],
      [[2, 1, 3], 6],
      [[], 1],
      [[0, 4], 0],
    ]) {
      const data = whole.subarray(1, 1 + count);
      assert.equal(decodeNpy(encodeNpy({ data, shape })), { data, shape });
    }
  }
});

test(".npy is read in big-endian and Fortran order, in each version", () => {
  const values = Array.from({ length: 12 }, (_, i) => [1, i]).flat();
  for (const version of [1, 2, 3]) {
    const { data } = decodeNpy(npyOf(version, "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3, 2)}\n", values));
    assert.equal(
      data,
      Int16Array.of(0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11).map((value) => 256 + value),
    );
  }
});

test("a bad .npy file or array is refused with the cause", () => {
  const read = (type, shape) => () =>
    decodeNpy(npyOf(1, `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape},)}`, [0]), { name: "a.npy" });
  assert.throws(read("<f4", 99999999999), /a.npy.*truncated/);
  assert.throws(read("|O", 1), /type O is not supported/);
  assert.throws(() => decodeNpy(fileOf("text")), /not a NumPy/);
  assert.throws(() => encodeNpy({ data: new Float32Array(5), shape: [2, 3] }), /6 values, but has 5/);
});

test.run();
