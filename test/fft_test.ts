import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { emitRealFft } from "../core/fft_generator.ts";
import { seededRandom } from "../core/random.ts";
import { fft2d } from "../reference/mod.ts";

const randomValues = (count, seed) => {
  const random = seededRandom(seed);
  return Float64Array.from({ length: count }, () => 2 * random() - 1);
};

/** The sums over cosines and sines, straight from the definition. */
function naiveBin(values, turnsAt) {
  const sum = (wave) => values.reduce((total, value, i) => total + value * wave(2 * Math.PI * turnsAt(i)), 0);
  return { cos: sum(Math.cos), sin: sum(Math.sin) };
}

const close = (actual, expected, what) =>
  assert.ok(Math.abs(actual - expected) < 1e-10, `${what}: ${actual}, not ${expected}`);

/** Carries out the generator's steps as it emits them. */
function evaluate(values) {
  const results = [];
  const asked = [];
  const keep = (value) => String(results.push(value) - 1);
  const { cos, sin } = emitRealFft(values.length, {
    input: (index) => (asked.push(index), keep(values[index])),
    add: (a, b) => keep(results[a] + results[b]),
    subtract: (a, b) => keep(results[a] - results[b]),
    scale: (a, factor) => keep(results[a] * factor),
  });
  const valueOf = (name) => results[name];
  return { cos: cos.map(valueOf), sin: sin.map(valueOf), asked, operations: results.length - asked.length };
}

for (const n of [1, 2, 4, 8, 16, 32, 64]) {
  test(`the generated FFT of ${n} values equals a naive DFT`, () => {
    const property = fc.property(fc.integer(), (seed) => {
      const values = randomValues(n, seed);
      const { cos, sin } = evaluate(values);
      for (let k = 0; k <= n / 2; k++) {
        const naive = naiveBin(values, (i) => (k * i) / n);
        close(cos[k], naive.cos, `cos[${k}]`);
        close(k === 0 || k === n / 2 ? 0 : sin[k], naive.sin, `sin[${k}]`);
      }
    });
    fc.assert(property, { seed: n, numRuns: 20 });
  });
}

test("the generator reads each input once, and takes no more operations than split radix", () => {
  for (const n of [16, 32, 64]) {
    const { asked, operations } = evaluate(randomValues(n, 1));
    assert.equal(
      asked.toSorted((a, b) => a - b),
      [...Array(n).keys()],
    );
    assert.ok(operations <= 2 * n * Math.log2(n) - 4 * n + 6, `${operations} operations for ${n} values`);
  }
});

for (const n of [2, 16, 32, 64]) {
  test(`the reference's ${n}x${n} FFT equals a naive DFT`, () => {
    const values = randomValues(n * n, n);
    const { re, im } = fft2d(values, n);
    // Every bin of the smaller sizes; of the largest, a spread that meets every row and column.
    for (let bin = 0; bin < n * n; bin += n === 64 ? 7 : 1) {
      const [kx, ky] = [bin % n, Math.floor(bin / n)];
      const naive = naiveBin(values, (i) => ((kx * (i % n) + ky * Math.floor(i / n)) % n) / n);
      close(re[bin], naive.cos, `re(${kx}, ${ky})`);
      close(im[bin], -naive.sin, `im(${kx}, ${ky})`);
    }
  });
}

test.run();
