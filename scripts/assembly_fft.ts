// Writes the unrolled FFTs of the WASM estimator. Each call transforms four real signals, one in each lane.
import { WINDOWS } from "../core/estimate_plan.ts";
import { type Arithmetic, emitRealFft } from "../core/fft_generator.ts";
import { taper } from "../core/taper.ts";

const VECTOR = 16;

/** Straight-line code under construction. */
class Body {
  readonly lines: string[] = [];

  /** Names an expression. */
  bind(expression: string): string {
    const name = `t${this.lines.length}`;
    this.lines.push(`const ${name} = ${expression};`);
    return name;
  }
}

/**
 * Transforms the inputs, and stores cosines 0 to n/2 and then sines 1 to n/2 - 1, `pitch` bytes apart.
 * V8 orders arithmetic breadth first between stores, which spills every value several times. Parking the results of
 * each partial transform in memory holds it to our order. Factors are loaded, since a constant takes three instructions.
 */
function transform(body: Body, n: number, input: Arithmetic["input"], factors: number[], pitch: number): string {
  const parked = new Map<string, string>();
  let used = 0;
  /** A parked value is loaded at its first use. */
  function use(value: string): string {
    if (value.startsWith("v128.load") && !parked.has(value)) parked.set(value, body.bind(value));
    return parked.get(value) ?? value;
  }
  emitRealFft(n, {
    input,
    add: (a, b) => body.bind(`f32x4.add(${use(a)}, ${use(b)})`),
    subtract: (a, b) => body.bind(`f32x4.sub(${use(a)}, ${use(b)})`),
    scale(a, factor) {
      if (!factors.includes(Math.fround(factor))) factors.push(Math.fround(factor));
      const entry = `v128.load(FACTORS, ${VECTOR * factors.indexOf(Math.fround(factor))})`;
      return body.bind(`f32x4.mul(${use(a)}, ${entry})`);
    },
    settle(value, size, slot) {
      if (size === n) body.lines.push(`v128.store(to, ${use(value)}, ${slot * pitch});`);
      if (size === n || size < 8 || value.startsWith("v128.load")) return value;
      body.lines.push(`v128.store(PARKED, ${value}, ${VECTOR * used});`);
      return `v128.load(PARKED, ${VECTOR * used++})`;
    },
  });
  return body.lines.join("\n  ");
}

/** Centres, tapers and transforms every fourth column of 16, starting at `codes`. */
function columns(n: number, factors: number[]): string {
  const body = new Body();
  const input = (y: number): string => {
    const codes = `f32x4.convert_i32x4_s(v128.and(v128.load(codes, ${y * n}), lowByte))`;
    return body.bind(`f32x4.mul(f32x4.sub(${codes}, mean), v128.load(weights, ${y * VECTOR}))`);
  };
  return `export function columns${n}(codes: usize, weights: usize, mean: v128, to: usize): void {
  const lowByte = i32x4.splat(255);
  ${transform(body, n, input, factors, 4 * n)}
}`;
}

/** Transforms four rows of what `columns` stored, transposing each 4x4 block as it is first needed. */
function rows(n: number, factors: number[]): string {
  const body = new Body();
  const blocks = new Map<number, string[]>();
  const mix = (a: string, b: string, lanes: string): string => body.bind(`f32x4.shuffle(${a}, ${b}, ${lanes})`);
  const input = (x: number): string => {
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
  return `export function rows${n}(source: usize, to: usize): void {
  ${transform(body, n, input, factors, VECTOR)}
}`;
}

function table(name: string, values: number[]): string {
  return `export const ${name} = memory.data<f32>([${values.join(", ")}], ${VECTOR});`;
}

/** The AssemblyScript source of the transforms and tapers for every window size. */
export function assemblyFfts(): string {
  const factors: number[] = [];
  const parts = WINDOWS.flatMap((n) => [table(`TAPER${n}`, taper(n)), columns(n, factors), rows(n, factors)]);
  return [
    table(
      "FACTORS",
      factors.flatMap((factor) => Array(4).fill(factor)),
    ),
    `const PARKED = memory.data(${2 * Math.max(...WINDOWS) * VECTOR}, ${VECTOR});`,
    ...parts,
  ].join("\n\n");
}
