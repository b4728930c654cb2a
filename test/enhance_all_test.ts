import { test } from "uvu";
import * as assert from "uvu/assert";
import { ridges } from "../conformance/images.ts";
import { enhanceAll } from "../core/enhance/enhance_all.ts";
import { engines, onBackends } from "./engines.ts";

const prints = [90, 64, 77].map((width) => ridges({ width, height: 70 }, width));
const dot = (value) => ({ data: Uint8Array.of(value), width: 1, height: 1 });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** Stands in for `enhance`: gives the first pixel, and takes longer for earlier ones. */
const echo = ({ data }) => pause(5 - (data[0] % 5)).then(() => data[0]);

async function collect(results) {
  const all = [];
  try {
    for await (const result of results) all.push(result);
  } catch (error) {
    all.push(error.message);
  }
  return all;
}

onBackends(test, "enhanceAll gives what enhance gives, in order", async (engine) => {
  const results = await collect(engine.enhanceAll(prints, { binary: true }));
  assert.is(results.length, prints.length);
  for (const [i, print] of prints.entries()) assert.equal(results[i], await engine.enhance(print, { binary: true }));
});

test("an endless source is read only a little ahead, may reuse its buffer, and is closed by a break", async () => {
  let [taken, closed, expected] = [0, false, 0];
  function* endless() {
    const print = dot(0);
    try {
      for (;;) {
        print.data[0] = taken++;
        yield print;
      }
    } finally {
      closed = true;
    }
  }
  for await (const value of enhanceAll(endless(), echo, 4)) {
    assert.is(value, expected++);
    assert.ok(taken <= expected + 4 && taken > expected);
    if (expected === 20) break;
  }
  await pause(0);
  assert.ok(closed);
});

test("a result does not wait for the source's next print", async () => {
  async function* scanner() {
    yield dot(7);
    await new Promise(() => {});
  }
  const results = enhanceAll(scanner(), echo, 4);
  assert.is((await results.next()).value, 7);
  assert.ok((await results.return()).done);
});

test("a fault comes after the results before it", async () => {
  function* failing() {
    yield* [dot(1), dot(2)];
    throw new Error("jammed");
  }
  assert.equal(await collect(enhanceAll(failing(), echo, 4)), [1, 2, "jammed"]);
  const [first, fault, ...rest] = await collect(enhanceAll([dot(1), null, dot(3)], echo, 4));
  assert.equal([first, rest], [1, []]);
  assert.match(fault, /An image must be/);
});

test("nothing gives nothing, and bad arguments are named", async () => {
  assert.equal(await collect(engines.wasm.enhanceAll([])), []);
  assert.match((await collect(engines.wasm.enhanceAll(prints[0])))[0], /needs an iterable of images/);
  assert.match((await collect(engines.wasm.enhanceAll([], { map: true })))[0], /no option "map"/);
});

test.run();
