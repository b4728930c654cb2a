import { readFileSync } from "node:fs";
import * as assert from "uvu/assert";

export const bytesOfText = (text) => Uint8Array.from(Buffer.from(text, "base64"));

/** The cases of a golden file, with their images decoded. */
export function goldenCases(name) {
  const { cases } = JSON.parse(readFileSync(new URL(`fixtures/golden/${name}.json`, import.meta.url), "utf8"));
  return cases.map((each) => ({ ...each, image: { ...each.image, data: bytesOfText(each.image.data) } }));
}

export function assertWithin(actual, expected, tolerance, what = "") {
  assert.is(actual.length, expected.length, `${what}: length`);
  const at = actual.findIndex((value, i) => !(Math.abs(value - expected[i]) <= tolerance));
  assert.is(at, -1, `${what}: value ${at} is ${actual[at]}, not within ${tolerance} of ${expected[at]}`);
}
