// The sample files and checks that the io tests share.
import { existsSync, readFileSync } from "node:fs";
import * as assert from "uvu/assert";
import { seededRandom } from "../core/random.ts";
import { decodeImage, ImageFileError } from "../io/mod.ts";

/** One synthetic picture, saved in many ways. Each folder has a manifest. */
const FOLDERS = ["image-variants", "more-variants"].map((name) => new URL(`./fixtures/${name}/`, import.meta.url));

export const variant = (name) =>
  new Uint8Array(readFileSync(FOLDERS.map((folder) => new URL(name, folder)).find(existsSync)));

/** The rows of the manifests, each with the options that its file needs. */
export const VARIANTS = FOLDERS.flatMap((folder) =>
  readFileSync(new URL("manifest.tsv", folder), "utf8").trim().split(/\r?\n/).slice(1),
).map((line) => {
  const [file, , dpi, tolerance, expected] = line.split("\t");
  const options = file.endsWith(".raw") ? { name: file, raw: { width: 97, height: 83 } } : { name: file };
  return {
    file,
    options,
    expected,
    tolerance: Number(tolerance),
    dpi: dpi === "none" ? [] : dpi.split("x").map(Number),
  };
});

/** The pixels of one of the manifest's expected pictures, read without our decoder. */
export const expectedPixels = (name) => variant(name).subarray(-97 * 83);

export function largestDifference(a, b) {
  if (a.length !== b.length) return Infinity;
  return a.reduce((largest, value, i) => Math.max(largest, Math.abs(value - b[i])), 0);
}

export function noise(width, height, channels = 1, seed = 1) {
  const random = seededRandom(seed);
  return {
    data: Uint8Array.from({ length: width * height * channels }, () => 256 * random()),
    width,
    height,
    channels,
  };
}

/** Checks that a file is refused with our error, which names it and matches `cause`. */
export async function assertRefused(bytes, cause, options = {}) {
  const error = await decodeImage(bytes, { name: "sample.file", ...options }).catch((thrown) => thrown);
  assert.ok(error instanceof ImageFileError, `expected ${cause}, got ${error.stack ?? "an image"}`);
  assert.match(error.message, "sample.file");
  assert.match(error.reason, cause);
}

/** Joins text (a byte a character), byte lists and arrays into a file. */
export const fileOf = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part, "latin1"))));

/** A little-endian TIFF with `data` at offset 8. Each page maps tag numbers to values. */
export function tiffOf(data, ...pages) {
  const long = (value) => new Uint8Array(Uint32Array.of(value).buffer);
  const parts = ["II*\0", long(8 + data.length), data];
  let end = 8 + data.length;
  pages.forEach((page, i) => {
    const entries = Object.entries({ 258: 8, 262: 1, 273: 8, 279: data.length, ...page });
    end += 6 + 12 * entries.length;
    parts.push(
      [entries.length, 0],
      ...entries.flatMap(([tag, value]) => [long(Number(tag) + (4 << 16)), long(1), long(value)]),
    );
    parts.push(long(i + 1 < pages.length ? end : 0));
  });
  return fileOf(...parts);
}
