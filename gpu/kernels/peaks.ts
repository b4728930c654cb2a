// The parallel peak search. Member ky searches its own row, and sees the rows beside it through workgroup memory.
import type { Team } from "./team.ts";
import { unroll } from "./unroll.ts";

/** WGSL that reads the power of a neighbour of the dominant peak, which `findPeaks` leaves in workgroup memory. */
export function powerNearWgsl({ size }: Team): string {
  return /* wgsl */ `
fn powerNear(bin: vec2i, dx: i32, dy: i32) -> f32 {
  // Row -1 is row 1 mirrored.
  let at = (bin + vec2i(dx, dy)) * select(1, -1, bin.y + dy < 0);
  let k = abs(at.x);
  let inner = rooms[team].tile[2 * (at.y - bin.y + 1) + i32(at.x < 0 || k == ${size})][k & ${size - 1}];
  return select(inner, rooms[team].nyquist[k], at.y == ${size});
}`;
}

/** The name of the power of this member's bin kx. */
function power({ size }: Team, kx: number): string {
  return Math.abs(kx) === size ? "power0.y" : `power${Math.abs(kx)}.${kx < 0 ? "y" : "x"}`;
}

/** Shares one side of each row. Of the rows beside its own, a bin needs only the greatest of three neighbours. */
function shareSide(team: Team, name: string, sign: number): string {
  const { size } = team;
  const at = (k: number): string => power(team, sign * k);
  // Grouped so that each inner pair serves two bins.
  const ofThree = (k: number): string => `max(${at(k % 2 ? k + 1 : k - 1)}, max(${at(k & ~1)}, ${at(k | 1)}))`;
  return /* wgsl */ `
${unroll(size, (k) => `rooms[team].tile[member][${k}] = ${ofThree(k)};`)}
workgroupBarrier();
${unroll(size, (k) => `let above${name}${k} = rooms[team].tile[previous][${k}];`)}
${unroll(size, (k) => `let below${name}${k} = rooms[team].tile[member + 1][${k}];`)}
workgroupBarrier();`;
}

function visit(team: Team, kx: number): string {
  const k = Math.abs(kx);
  // Row -1 is row 1 mirrored, and row 0 has candidates only where kx > 0.
  const above = kx > 0 ? `select(aboveLeft${k}, aboveRight${k}, member > 0)` : `aboveLeft${k}`;
  const below = kx > 0 ? `belowRight${k}` : `belowLeft${k}`;
  return /* wgsl */ `{
  let here = ${power(team, kx)};
  let isPeak = (here > max(${above}, ${power(team, kx - 1)})) & (here >= max(${below}, ${power(team, kx + 1)}));
  let peak = select(0, here, isPeak);
  ownSum += peak;
  let leads = ((band & ${2 ** k}u) != 0) & (peak > best);
  best = select(best, peak, leads);
  bestKx = select(bestKx, ${kx}, leads);
}`;
}

/** WGSL that defines `dominant` (its power), `bin` and `peakSum`. */
export function findPeaks(team: Team): string {
  const { n, size } = team;
  return /* wgsl */ `
let band = params.band[member / 4][member % 4];
let previous = select(1, member - 1, member > 0);
if (member == 0) {
  ${unroll(size + 1, (k) => `rooms[team].nyquist[${k}] = nyquist${k};`)}
}
workgroupBarrier();
rooms[team].tile[${size}][member] =
  max(rooms[team].nyquist[member], max(rooms[team].nyquist[previous], rooms[team].nyquist[member + 1]));

var ownSum = 0.0;
var best = 0.0;
var bestKx = 0;
${shareSide(team, "Left", -1)}
${unroll(size, (i) => visit(team, i + 1 - size))}
if (member == 0) { ownSum = 0; best = 0; }
${shareSide(team, "Right", 1)}
${unroll(size - 1, (i) => visit(team, i + 1))}
let found = teamSumAndMax(vec2f(ownSum, best));
let peakSum = found.x;
let dominant = found.y;

// Of rows that tie, the first in scan order wins.
if (best == dominant) { atomicMax(&rooms[team].winner, ${n * n} - (i32(member) * ${n} + bestKx + ${size})); }
workgroupBarrier();
let order = ${n * n} - atomicLoad(&rooms[team].winner);
let bin = vec2i((order & ${n - 1}) - ${size}, order >> ${Math.log2(n)});
let nearRow = member + 1 - u32(bin.y);
if (nearRow < 3) {
  ${unroll(size, (k) => `rooms[team].tile[2 * nearRow][${k}] = power${k}.x;`)}
  ${unroll(size, (k) => `rooms[team].tile[2 * nearRow + 1][${k}] = power${k}.y;`)}
}
workgroupBarrier();`;
}
