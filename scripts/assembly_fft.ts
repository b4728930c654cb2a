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
 * Factors come from a table, since V8 takes three instructions to build a vector constant.
 */
function transform(body: Body, n: number, input: Arithmetic["input"], factors: number[], pitch: number): string {
  const { cos, sin } = emitRealFft(n, {
    input,
    add: (a, b) => body.bind(`f32x4.add(${a}, ${b})`),
    subtract: (a, b) => body.bind(`f32x4.sub(${a}, ${b})`),
    scale(a, factor) {
      if (!factors.includes(Math.fround(factor))) factors.push(Math.fround(factor));
      return body.bind(`f32x4.mul(${a}, v128.load(FACTORS, ${VECTOR * factors.indexOf(Math.fround(factor))}))`);
    },
  });
  [...cos, ...sin.slice(1)].forEach((value, slot) => body.lines.push(`v128.store(to, ${value}, ${slot * pitch});`));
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
    ...parts,
  ].join("\n\n");
}
