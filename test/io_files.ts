// The sample files that the io tests share.
import { readFileSync } from "node:fs";

export const FOLDER = new URL("./fixtures/image-variants/", import.meta.url);

export const variant = (name) => new Uint8Array(readFileSync(new URL(name, FOLDER)));

/** The rows of the manifest, each with the options that its file needs. */
export const VARIANTS = new TextDecoder()
  .decode(variant("manifest.tsv"))
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => {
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
