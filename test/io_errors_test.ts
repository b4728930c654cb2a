import { deflateSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeImage, encodeImage } from "../io/mod.ts";
import { SIGNATURE, word, writeChunk } from "../io/png/chunks.ts";
import { loadZlib, portableZlib } from "../io/zlib.ts";
import { assertRefused, fileOf, noise, tiffOf, variant, VARIANTS } from "./io_files.ts";

function pngOf(width, height, stream) {
  const header = [...word(width), ...word(height), 8, 0, 0, 0, 0];
  return fileOf(SIGNATURE, writeChunk("IHDR", header), writeChunk("IDAT", stream), writeChunk("IEND", []));
}

/** A sample file with `bytes` written `distance` past the first `landmark`. */
function patched(name, landmark, distance, bytes) {
  const file = variant(name);
  file.set(bytes, Buffer.from(file).indexOf(landmark, 0, "latin1") + distance);
  return file;
}

function filesStating(width, height) {
  const shorts = [height, width].flatMap((side) => word(side).slice(2));
  return [
    pngOf(width, height, deflateSync(new Uint8Array(10))),
    tiffOf([0], { 256: width, 257: height }),
    fileOf(`P5 ${width} ${height} 255\n0`),
    patched("bmp-gray8.bmp", "BM", 18, [...word(width).reverse(), ...word(height).reverse()]),
    patched("jpg-gray.jpg", "\xff\xc0", 5, shorts),
    patched("j2k-codestream.j2k", "\xff\x51", 6, [...word(width), ...word(height)]),
    patched("wsq-075.wsq", "\xff\xa2", 6, shorts),
  ];
}

test("empty files and files of other kinds are named for what they are", async () => {
  await assertRefused(new Uint8Array(), /empty/);
  await assertRefused(fileOf("Dear reader,"), /not a PNG, TIFF/);
  await assertRefused(fileOf("BMI is weight over height squared"), /no BMP header/);
  await assertRefused(fileOf("GIF89a"), /GIF/);
  await assertRefused(fileOf("%PDF-1.7"), /PDF/);
  await assertRefused(tiffOf([0], { 256: 1, 257: 1, 259: 6 }), /old-style JPEG compression is not supported/);
});

test("every sample file is refused when cut short", async () => {
  for (const { file, options } of VARIANTS.filter(({ file }) => !file.includes("multipage"))) {
    const bytes = variant(file);
    for (const length of [20, bytes.length >> 2, Math.floor(bytes.length * 0.6)]) {
      await assertRefused(bytes.subarray(0, length), options.raw ? /raw pixels take/ : /truncated/, {
        raw: options.raw,
      });
    }
  }
});

test("a header past the limits is refused in every format", async () => {
  for (const file of filesStating(10_001, 10_000)) await assertRefused(file, /too large \(10001x10000/);
  for (const file of filesStating(32_769, 1)) await assertRefused(file, /too large \(32769x1/);
  for (const file of filesStating(0, 5)) await assertRefused(file, /size of 0x5/);
});

test("a header within the limits that promises more than the file holds is refused", async () => {
  for (const file of filesStating(10_000, 10_000)) await assertRefused(file, /truncated|corrupt/);
});

test("compressed data cannot expand past its header's size", async () => {
  const stream = deflateSync(new Uint8Array(1 << 24));
  await assertRefused(pngOf(4, 4, stream), /expands past/);
  await assertRefused(tiffOf(stream, { 256: 4, 257: 4, 259: 8 }), /expands past/);
  const runs = Array(1000).fill([129, 7]).flat();
  assert.equal((await decodeImage(tiffOf(runs, { 256: 2, 257: 1, 259: 32773 }))).data, Uint8Array.of(7, 7));
});

test("the browsers' zlib behaves as the native one does", async () => {
  const { data } = noise(300, 300);
  const both = [await loadZlib(), await portableZlib()];
  for (const [writer, reader] of [both, both.toReversed()]) {
    const stream = writer.deflate(data);
    assert.equal(reader.inflate(stream, data.length), data);
    assert.equal(reader.inflate(fileOf(stream, [0, 1, 2]), data.length + 9), data);
    assert.throws(() => reader.inflate(stream, data.length - 1), /expands past/);
    assert.throws(() => reader.inflate(stream.subarray(0, 5000), data.length), /truncated/);
    assert.throws(() => reader.inflate(fileOf(stream.subarray(0, -4), "oops"), data.length), /corrupt/);
  }
});

test("a changed byte in PNG data fails its checksum", async () => {
  await assertRefused(patched("png-gray8.png", "IDAT", 100, [1, 2, 3]), /checksum/);
});

test("bad arguments are named", async () => {
  const messageOf = (promise) => promise.catch((error) => error.message);
  assert.match(await messageOf(decodeImage("print.png")), /must be a Uint8Array.*"print.png"/);
  assert.match(await messageOf(decodeImage(fileOf("x"), { width: 1 })), /no option "width"/);
  assert.match(await messageOf(decodeImage(fileOf("x"), { raw: { width: 1 } })), /height/);
  assert.match(await messageOf(encodeImage(noise(1, 1), "jpeg")), /"png", "tiff", "pgm"/);
});

test.run();
