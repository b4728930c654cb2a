import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeImage } from "../io/mod.ts";
import { assertRefused, fileOf, tiffOf, variant } from "./io_files.ts";

const pixelsOf = async (file, options) => [...(await decodeImage(file, options)).data];
const words = (...values) => new Uint8Array(Uint16Array.from(values).buffer);

test("a Buffer, an ArrayBuffer and a view into a larger buffer read alike", async () => {
  for (const name of ["png-gray8.png", "tif-none.tif", "bmp-gray8.bmp", "wsq-075.wsq", "jp2-gray16.jp2"]) {
    const file = variant(name);
    for (const bytes of [Buffer.from(file), file.buffer, fileOf("abc", file, "d").subarray(3, -1)]) {
      assert.equal(await decodeImage(bytes), await decodeImage(file));
    }
  }
});

test("16-bit samples are scaled by the bits in use, unless the caller says", async () => {
  const read = (values, bits) => pixelsOf(words(...values), { raw: { width: 3, height: 1 }, bits });
  for (const white of [255, 1023, 4095, 16383, 65535]) assert.equal(await read([0, white / 3, white]), [0, 85, 255]);
  assert.equal(await read([0, 257, 15 * 257]), [0, 1, 15], "a dark 8-bit picture, widened, stays dark");
  assert.equal(await read([0, 1365, 4095], 16), [0, 5, 16]);
  assert.equal(await read([0, 1365, 5000], 12), [0, 85, 255]);
  assert.equal(await pixelsOf(tiffOf(words(0, 819), { 256: 2, 257: 1, 258: 16, 281: 4095 })), [0, 51]);
});

test("floating-point samples are read on their scale, or refused if they have none", async () => {
  const floats = (...values) =>
    tiffOf(new Uint8Array(Float32Array.from(values).buffer), { 256: 2, 257: 1, 258: 32, 339: 3 });
  assert.equal(await pixelsOf(floats(-3, 200)), [0, 200]);
  assert.equal(await pixelsOf(floats(0.2, 1.01)), [51, 255]);
  await assertRefused(floats(-1, 1), /run from -1 to 1/);
  await assertRefused(floats(0, NaN), /NaN/);
});

test("signed samples span their whole range only if some are negative", async () => {
  const signed = (...values) => tiffOf(words(...values), { 256: 3, 257: 1, 258: 16, 339: 2 });
  assert.equal(await pixelsOf(signed(-32768, 0, 32767)), [0, 128, 255]);
  assert.equal(await pixelsOf(signed(0, 1365, 4095)), [0, 85, 255]);
});

test("each orientation is turned upright, and the resolution with it", async () => {
  const upright = ["123456", "321654", "654321", "456123", "142536", "415263", "635241", "362514"];
  for (const [i, expected] of upright.entries()) {
    const image = await decodeImage(tiffOf([1, 2, 3, 4, 5, 6], { 256: 3, 257: 2, 274: i + 1, 282: 500, 283: 250 }));
    assert.equal([image.data.join(""), image.width, image.dpi], [expected, ...(i < 4 ? [3, 500] : [2, 250])]);
  }
});

test("premultiplied colours are divided by alpha, and an extra sample that is not alpha is dropped", async () => {
  assert.equal(await pixelsOf(tiffOf([20, 51], { 256: 1, 257: 1, 277: 2, 338: 1 })), [100, 51]);
  assert.equal(await pixelsOf(tiffOf([20, 51], { 256: 1, 257: 1, 277: 2, 338: 0 })), [20]);
});

test("pages are counted, and a thumbnail is not one", async () => {
  const page = { 256: 2, 257: 1 };
  const image = await decodeImage(tiffOf([1, 2], { 254: 1, 256: 1, 257: 1 }, page, page, page));
  assert.equal([image.width, image.pages], [2, 3]);
  assert.is((await decodeImage(fileOf("P5 1 1 255\nAP5 1 1 255\nB\n"))).pages, 2);
  const looped = tiffOf([1, 2], page);
  looped[looped.length - 4] = looped[4];
  assert.is((await decodeImage(looped)).pages, 1);
});

test("every fax code gives its run", async () => {
  const { data, width, height } = await decodeImage(variant("fax-every-run.tif"));
  for (let y = 0; y < height; y++) {
    const run = y < 64 ? y : 64 * (y - 63);
    const row = data.subarray(y * width, (y + 1) * width);
    assert.ok(
      row.every((level, x) => level === (x >= run && x < 2 * run ? 255 : 0)),
      `run ${run}`,
    );
  }
});

test("RLE4 runs, literals and moves are followed", async () => {
  const header = Uint32Array.of(0, 0, 66, 40, 5, 2, 1 + (4 << 16), 2, 0, 0, 0, 3, 0, 0, 0x101010, 0x202020);
  const file = fileOf(
    "BM",
    new Uint8Array(header.buffer),
    [2, 0x12, 0, 3, 0x21, 0x20, 0, 0, 0, 2, 3, 0, 2, 0x22, 0, 1],
  );
  assert.equal(await pixelsOf(file), [0, 0, 0, 32, 32, 16, 32, 32, 16, 32]);
});

test("PNM as other programs write it", async () => {
  assert.equal(await pixelsOf(fileOf("P5\r\n2 1\r\n255\r\n", [7, 9])), [7, 9]);
  assert.equal(await pixelsOf(fileOf("P5\r2 1\r255\r", [10, 9])), [10, 9]);
  assert.equal(await pixelsOf(fileOf("P1 3 1 # bits\n010")), [255, 0, 255]);
  assert.equal(await pixelsOf(fileOf("P3 1 1 5 0 1 5")), [0, 51, 255]);
  await assertRefused(fileOf("P5 1 1 15\n", [16]), /past the largest value/);
});

test("JPEG as cameras write it", async () => {
  const file = variant("jpg-gray.jpg");
  const clean = await pixelsOf(file);
  const scan = Buffer.from(file).indexOf("\xff\xda", 0, "latin1");
  assert.equal(await pixelsOf(fileOf(file.subarray(0, scan), "stray", file.subarray(scan), "trailer")), clean);
  assert.equal(await pixelsOf(file.with(scan + 8, 0)), clean, "zeros for the spectral range");
  const padded = await pixelsOf(fileOf(file.subarray(0, -2), Array(50).fill(0), file.subarray(-2)));
  assert.ok(padded.length === clean.length && padded.every((level, i) => Math.abs(level - clean[i]) <= 2));
});

test("raw options apply only to a file that has no header", async () => {
  const raw = { width: 2, height: 2 };
  assert.is((await decodeImage(variant("png-gray8.png"), { raw })).format, "png");
  assert.equal(await pixelsOf(fileOf("BMBM"), { raw }), [66, 77, 66, 77]);
  assert.equal(
    await pixelsOf(fileOf([255, 255, 128, 1]), { raw: { width: 2, height: 1, bigEndian: true } }),
    [255, 128],
  );
  await assertRefused(fileOf("12345"), /5 bytes, but 2x2 raw pixels take 4 or 8/, { raw });
});

test("calls may overlap, and a bad file does not spoil the others", async () => {
  for (const name of ["jp2-lossless.jp2", "jpg-gray.jpg", "tif-jpeg.tif"]) {
    const file = variant(name);
    const damaged = file.slice().fill(255, 130, 140);
    const results = await Promise.allSettled([file, damaged, file, file].map((bytes) => pixelsOf(bytes)));
    for (const i of [0, 2, 3]) assert.equal(results[i].value, await pixelsOf(file));
  }
});

test.run();
