// The power spectrum of one window: column FFTs, a transpose through workgroup memory, then row FFTs.
import { emitRealFft, type HalfSpectrum } from "../../core/fft_generator.ts";
import { taper } from "../../core/taper.ts";
import type { Team } from "./team.ts";
import { unroll } from "./unroll.ts";

/** Transforms two real signals at once, as the two parts of a vec2f, with the taper applied on the way in. */
function transform(prefix: string, n: number, input: (i: number) => string): HalfSpectrum & { code: string } {
  const weights = taper(n);
  const lines: string[] = [];
  function bind(expression: string): string {
    lines.push(`let ${prefix}${lines.length} = ${expression};`);
    return `${prefix}${lines.length - 1}`;
  }
  const spectrum = emitRealFft(n, {
    input: (i) => bind(`${input(i)} * ${weights[i]}`),
    add: (a, b) => bind(`${a} + ${b}`),
    subtract: (a, b) => bind(`${a} - ${b}`),
    scale: (a, factor) => bind(`${a} * ${factor}`),
  });
  return { ...spectrum, code: lines.join("\n") };
}

/**
 * WGSL that defines `power0` and onwards: for member ky, `power<k>` holds the bins at kx = k and -k, and `power0` those
 * at kx = 0 and n/2. Member 0 also has row n/2, whose bin at kx = k is `nyquist<k>`.
 */
export function powerSpectrum({ n, size }: Team): string {
  const columns = transform("down", n, (y) => `(code${y} - mean)`);
  const rows = transform("across", n, (x) => `vec2f(cos${x}, sin${x})`);
  // A quarter crosses over at a time, which keeps the workgroup memory small.
  const quarter = (name: string, values: string[], half: number): string => /* wgsl */ `
${unroll(size, (ky) => `rooms[team].tile[${ky}][member] = ${values[ky]}[${half}];`)}
workgroupBarrier();
${unroll(size, (x) => `let ${name}${half * size + x} = rooms[team].tile[member][${x}];`)}
workgroupBarrier();`;
  const transpose = (name: string, values: string[]): string => quarter(name, values, 0) + quarter(name, values, 1);
  const [cos, sin] = [rows.cos, rows.sin];
  const powerAt = (k: number): string => /* wgsl */ `
let re${k} = ${cos[k]}.x + vec2f(-joined, joined) * ${sin[k]}.y;
let im${k} = ${sin[k]}.x + vec2f(joined, -joined) * ${cos[k]}.y;
let power${k} = re${k} * re${k} + im${k} * im${k};
let nyquist${k} = ${cos[k]}.y * ${cos[k]}.y + ${sin[k]}.y * ${sin[k]}.y;`;
  return /* wgsl */ `
${columns.code}
${transpose("cos", columns.cos)}
// Row 0 has no sines, so row n/2, which has none either, takes their place.
${transpose("sin", [columns.cos[size], ...columns.sin.slice(1)])}
${rows.code}
let joined = f32(member > 0);
let outer = vec2f(${cos[0]}.y, ${cos[size]}.y) * vec2f(${cos[0]}.y, ${cos[size]}.y);
let power0 = vec2f(${cos[0]}.x, ${cos[size]}.x) * vec2f(${cos[0]}.x, ${cos[size]}.x) + joined * outer;
let nyquist0 = outer.x;
let nyquist${size} = outer.y;
${unroll(size - 1, (i) => powerAt(i + 1))}`;
}
