// The parallel peak search. Member ky searches its own row, and sees the rows beside it through workgroup memory.
import { type Team, unroll } from "./team.ts";

/** WGSL that reads the power of any bin that `findPeaks` has left in workgroup memory. */
export function powerAtWgsl({ size }: Team): string {
  return /* wgsl */ `
fn powerAt(kx: i32, ky: i32) -> f32 {
  let k = select(kx, -kx, ky < 0);
  let pair = tiles[team][abs(ky)][abs(k) & ${size - 1}];
  return select(select(pair.x, pair.y, k < 0 || k == ${size}), nyquist[team][abs(k)], ky == ${size});
}`;
}

/** WGSL that defines `dominant` (its power), `bin` and `peakSum`, and leaves the power in workgroup memory. */
export function findPeaks({ n, size }: Team): string {
  const power = (kx: number): string =>
    Math.abs(kx) === size ? "power0.y" : `power${Math.abs(kx)}.${kx < 0 ? "y" : "x"}`;
  const ofThree = (at: (kx: number) => string, kx: number): string =>
    // Grouped so that each inner pair serves two bins.
    kx % 2 === 0
      ? `max(${at(kx - 1)}, max(${at(kx)}, ${at(kx + 1)}))`
      : `max(max(${at(kx - 1)}, ${at(kx)}), ${at(kx + 1)})`;

  function visit(kx: number): string {
    const [k, side] = [Math.abs(kx), kx < 0 ? "y" : "x"];
    // Row -1 is row 1 mirrored, and row 0 has candidates only where kx > 0.
    const above = kx > 0 ? `select(above${k}.y, above${k}.x, member > 0)` : `above${k}.${side}`;
    return /* wgsl */ `{
  let here = ${power(kx)};
  let isPeak = ${kx > 0 ? "" : "(member > 0) & "}(here > max(${above}, ${power(kx - 1)})) & (here >= max(below${k}.${side}, ${power(kx + 1)}));
  ownSum += select(0, here, isPeak);
  let leads = isPeak & ((band & ${2 ** k}u) != 0) & (here > best);
  best = select(best, here, leads);
  bestKx = select(bestKx, ${kx}, leads);
}`;
  }

  return /* wgsl */ `
let before = select(1, member - 1, member > 0);
// Of the rows beside its own, a bin needs only the greatest of three.
${unroll(0, size, (k) => `tiles[team][member][${k}] = vec2f(${ofThree(power, k)}, ${ofThree(power, -k)});`)}
if (member == 0) {
  ${unroll(0, size + 1, (k) => `nyquist[team][${k}] = nyquist${k};`)}
}
workgroupBarrier();
tiles[team][${size}][member] = vec2f(max(nyquist[team][member], max(nyquist[team][before], nyquist[team][member + 1])));
workgroupBarrier();
${unroll(0, size, (k) => `let above${k} = tiles[team][before][${k}]; let below${k} = tiles[team][member + 1][${k}];`)}
var ownSum = 0.0;
var best = 0.0;
var bestKx = 0;
${unroll(1 - size, size, visit)}
let found = teamSumAndMax(vec2f(ownSum, best));
let peakSum = found.x;
let dominant = found.y;

${unroll(0, size, (k) => `tiles[team][member][${k}] = power${k};`)}
// Of rows that tie, the first in scan order wins.
let place = f32(${n * n} - (i32(member) * ${n} + bestKx + ${size}));
let order = ${n * n} - i32(teamSumAndMax(vec2f(0, select(0, place, best == dominant))).y);
let bin = vec2i((order & ${n - 1}) - ${size}, order >> ${Math.log2(n)});`;
}
