// Writes the unrolled FFTs of the WASM estimator. Each call transforms four real signals, one in each lane.
// A transform's slots hold cosines 0 to n/2, and then sines 1 to n/2 - 1.
import { WINDOWS } from "../core/estimate_plan.ts";
import { type Arithmetic, emitRealFft } from "../core/fft_generator.ts";
import { taper } from "../core/taper.ts";

const VECTOR = 16;
/** Bytes from one kx to the next in the power spectrum: room for each ky from -1 to 32, with 0 on a vector boundary. */
const POWER_PITCH = 160;

/** Straight-line code under construction. */
class Body {
  readonly #lines: string[] = [];
  readonly #loaded = new Map<string, string>();

  /** Names an expression. */
  bind(expression: string): string {
    const name = `t${this.#lines.length}`;
    this.#lines.push(`const ${name} = ${expression};`);
    return name;
  }

  /** A value's name. One that is in memory is loaded at its first use. */
  use(value: string): string {
    if (value.startsWith("v128.load") && !this.#loaded.has(value)) this.#loaded.set(value, this.bind(value));
    return this.#loaded.get(value) ?? value;
  }

  /** Lets go of the loaded factors, which would crowd the registers if all were kept. */
  dropFactors(): void {
    for (const value of this.#loaded.keys()) if (value.includes("FACTORS")) this.#loaded.delete(value);
  }

  op(name: string, a: string, b: string): string {
    return this.bind(`f32x4.${name}(${this.use(a)}, ${this.use(b)})`);
  }

  store(address: string, value: string, offset: number): void {
    this.#lines.push(`v128.store(${address}, ${this.use(value)}, ${offset});`);
  }

  toString(): string {
    return this.#lines.join("\n  ");
  }
}

/** Factors are loaded from a table, since a vector constant takes V8 three instructions. */
const factors: number[] = [];

/**
 * Transforms the inputs, and hands each slot to `finish`. V8 orders arithmetic breadth first between stores, which
 * spills every value several times. Parking the results of each partial transform in memory holds it to our order.
 */
function transform(
  body: Body,
  n: number,
  input: Arithmetic["input"],
  finish: (value: string, slot: number) => void,
): void {
  let [inputs, parked] = [0, 0];
  emitRealFft(n, {
    input: (i) => (inputs++, input(i)),
    add: (a, b) => body.op("add", a, b),
    subtract: (a, b) => body.op("sub", a, b),
    scale(a, factor) {
      if (!factors.includes(Math.fround(factor))) factors.push(Math.fround(factor));
      return body.op("mul", a, `v128.load(FACTORS, ${VECTOR * factors.indexOf(Math.fround(factor))})`);
    },
    settle(value, size, slot) {
      body.dropFactors();
      if (size === n) finish(value, slot);
      // The last eight results are needed at once, and fit in the registers.
      if (size === n || size < 8 || (size === 8 && inputs === n) || value.startsWith("v128.load")) return value;
      body.store("PARKED", value, VECTOR * parked);
      return `v128.load(PARKED, ${VECTOR * parked++})`;
    },
  });
}

/**
 * Centres, tapers and transforms every fourth column of 16. `codes` is two bytes before the first, so that a mask
 * leaves each code times 65536. The mean is then a whole number too, and subtracting it spares the float adders.
 */
function columns(n: number): string {
  const body = new Body();
  const input = (y: number): string => {
    const centred = `i32x4.sub(v128.and(v128.load(codes, ${y * n}), thirdByte), mean)`;
    return body.op("mul", body.bind(`f32x4.convert_i32x4_s(${centred})`), `v128.load(weights, ${y * VECTOR})`);
  };
  transform(body, n, input, (value, slot) => body.store("to", value, 4 * n * slot));
  return `export function columns${n}(codes: usize, weights: usize, mean: v128, thirdByte: v128, to: usize): void {
  ${body}
}`;
}

/** Reads four rows of what `columns` stored, transposing each 4x4 block as it is first needed. */
function rowInputs(body: Body, n: number): Arithmetic["input"] {
  const blocks = new Map<number, string[]>();
  const mix = (a: string, b: string, lanes: string): string => body.bind(`f32x4.shuffle(${a}, ${b}, ${lanes})`);
  return (x) => {
    const block = 4 * (x >> 4) + (x & 3);
    if (!blocks.has(block)) {
      const [a, b, c, d] = [0, 1, 2, 3].map((row) => body.bind(`v128.load(source, ${4 * n * row + VECTOR * block})`));
      const pairs = ["0, 4, 1, 5", "2, 6, 3, 7"].map((lanes) => [mix(a, b, lanes), mix(c, d, lanes)]);
      blocks.set(
        block,
        pairs.flatMap(([ab, cd]) => [mix(ab, cd, "0, 1, 4, 5"), mix(ab, cd, "2, 3, 6, 7")]),
      );
    }
    return blocks.get(block)![(x >> 2) & 3];
  };
}

function cosineRows(n: number): string {
  const body = new Body();
  transform(body, n, rowInputs(body, n), (value, slot) => body.store("OF_COS", value, VECTOR * slot));
  return `export function cosineRows${n}(source: usize): void {\n  ${body}\n}`;
}

/** Transforms the sine rows, and joins them with the cosine rows into the power at kx and -kx, from kx = -n/2 on. */
function sineRows(n: number): string {
  const body = new Body();
  const half = n / 2;
  const slots: string[] = [];
  const ofCos = (slot: number): string => `v128.load(OF_COS, ${VECTOR * slot})`;
  function storePower(re: string, im: string, ...kxs: number[]): void {
    const power = body.op("add", body.op("mul", re, re), body.op("mul", im, im));
    for (const kx of kxs) body.store("power", power, (kx + half) * POWER_PITCH);
  }
  transform(body, n, rowInputs(body, n), (value, slot) => {
    body.store("OF_SIN", value, VECTOR * slot);
    slots[slot] = value;
    if (slot % half === 0) return storePower(ofCos(slot), value, ...new Set([slot, -slot]));
    if (slot < half) return;
    const kx = slot - half;
    storePower(body.op("sub", ofCos(kx), value), body.op("add", slots[kx], ofCos(slot)), kx);
    storePower(body.op("add", ofCos(kx), value), body.op("sub", slots[kx], ofCos(slot)), -kx);
  });
  return `export function sineRows${n}(source: usize, power: usize): void {\n  ${body}\n}`;
}

function table(name: string, values: number[]): string {
  return `export const ${name} = memory.data<f32>([${values.join(", ")}], ${VECTOR});`;
}

/** The AssemblyScript source of the transforms and tapers for every window size. */
export function assemblyFfts(): string {
  const parts = WINDOWS.flatMap((n) => [table(`TAPER${n}`, taper(n)), columns(n), cosineRows(n), sineRows(n)]);
  const slots = Math.max(...WINDOWS) * VECTOR;
  return [
    table(
      "FACTORS",
      factors.flatMap((factor) => Array(4).fill(factor)),
    ),
    `export const PITCH = ${POWER_PITCH};`,
    `export const OF_COS = memory.data(${slots}, 64);`,
    `export const OF_SIN = memory.data(${slots}, 64);`,
    `const PARKED = memory.data(${2 * slots}, 64);`,
    ...parts,
  ].join("\n\n");
}
