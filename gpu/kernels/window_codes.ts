// The SMQT of one window, by parallel reductions across its team.
import { type Team, tree, unroll } from "./team.ts";

const HELPERS = /* wgsl */ `
fn both(pair: vec2f) -> f32 { return pair.x + pair.y; }
/** floor(sum / count). The half keeps an inexact division from falling just under a whole number. */
fn floorOfMean(sum: f32, count: f32) -> f32 { return floor((sum + 0.5) / count); }`;

/** More than the sum of any member's pixels. With this added to each, one exact sum holds both their count and sum. */
const COUNTING_BIAS = 32_768;

/** WGSL for the sum of a value of each row over the whole window. */
function total({ n }: Team, name: string, less = 0): string {
  return `teamSum(vec2f(both(${tree(n, (y) => `${name}${y}`)}) - ${2 * n * less}, 0)).x`;
}

/** For whole numbers, saturate(value - threshold) is value > threshold, in one instruction. */
function splitOnce(team: Team, bias: number): string {
  return /* wgsl */ `
let sum = ${total(team, "pixel", bias)};
let middle = floor(sum / ${team.n ** 2}) + ${bias};
${unroll(0, team.n, (y) => `let high${y} = saturate(pixel${y} - middle);`)}`;
}

function splitTwice(team: Team): string {
  const { n } = team;
  return /* wgsl */ `${splitOnce(team, COUNTING_BIAS)}
var packed = vec4f(0);
${unroll(0, n / 2, (i) => `packed += vec4f(high${2 * i}, high${2 * i + 1}) * vec4f(pixel${2 * i}, pixel${2 * i + 1});`)}
let own = both(packed.xy + packed.zw);
let ownCount = floor(own / ${COUNTING_BIAS});
let high = teamSum(vec2f(own - ownCount * ${COUNTING_BIAS}, ownCount));
let lower = floorOfMean(sum - high.x, ${n * n} - high.y) + ${COUNTING_BIAS};
let gap = floorOfMean(high.x, max(high.y, 1)) + ${COUNTING_BIAS} - lower;
${unroll(0, n, (y) => `let code${y} = 2 * high${y} + saturate(pixel${y} - (lower + high${y} * gap));`)}`;
}

/**
 * Past two levels a histogram is cheaper. Every set is a range of gray values, so running totals give its mean.
 * An entry packs a count, modulo 4096, above a 20-bit sum.
 */
function byHistogram({ size, perGroup }: Team): string {
  const share = 256 / size;
  return /* wgsl */ `
var<workgroup> bins: array<array<atomic<u32>, 257>, ${perGroup}>;
/** The totals under each value; afterwards, each value's code. */
var<workgroup> table: array<array<u32, 257>, ${perGroup}>;

fn tally(pixels: vec2f) {
  atomicAdd(&bins[team][u32(pixels.x)], 1);
  atomicAdd(&bins[team][u32(pixels.y)], 1);
}

fn buildCodeTable() {
  workgroupBarrier();
  var own = 0u;
  ${unroll(0, share, (i) => `own += atomicExchange(&bins[team][${share} * member + ${i}], 0) * ((1 << 20) + ${share} * member + ${i}); let total${i} = own;`)}
  table[team][member + 1] = own;
  workgroupBarrier();
  var under = 0u;
  ${unroll(1, size, (i) => `under += select(0, table[team][${i}], ${i} <= member);`)}
  workgroupBarrier();
  table[team][0] = 0;
  ${unroll(0, share, (i) => `table[team][${share} * member + ${i + 1}] = under + total${i};`)}
  workgroupBarrier();

  // Each value follows its own set down: x and y are the totals at the set's two ends, z is the code so far.
  ${unroll(0, share, (i) => `var set${i} = vec3u(0, table[team][256], 0);`)}
  for (var level = 0u; level < params.levels; level++) {
    ${unroll(0, share, (i) => `set${i} = split(set${i}, member + ${i * size});`)}
  }
  workgroupBarrier();
  ${unroll(0, share, (i) => `table[team][member + ${i * size}] = bitcast<u32>(f32(set${i}.z));`)}
  workgroupBarrier();
}

fn split(range: vec3u, value: u32) -> vec3u {
  let totals = range.y - range.x;
  // A pixel's own set is never empty, so a count of 0 is 4096.
  let count = ((totals - (1 << 20)) >> 20) + 1;
  let bound = u32(floorOfMean(f32(totals & 0xfffff), f32(count))) + 1;
  let under = table[team][bound];
  return select(vec3u(range.x, under, 2 * range.z), vec3u(under, range.y, 2 * range.z + 1), value >= bound);
}

fn lookUp(pixels: vec2f) -> vec2f {
  return bitcast<vec2f>(vec2u(table[team][u32(pixels.x)], table[team][u32(pixels.y)]));
}`;
}

/** WGSL that defines `code0` and onwards, and their `mean`, from pixels that have `bias` added. */
export function windowCodes(team: Team, levels: number): { declarations: string; bias: number; body: string } {
  const each = (line: (y: number) => string): string => unroll(0, team.n, line);
  const codes = [
    () => each((y) => `let code${y} = pixel${y};`),
    () => splitOnce(team, 0) + each((y) => `let code${y} = high${y};`),
    () => splitTwice(team),
    () => `${each((y) => `tally(pixel${y});`)} buildCodeTable(); ${each((y) => `let code${y} = lookUp(pixel${y});`)}`,
  ][levels]();
  return {
    declarations: HELPERS + (levels > 2 ? byHistogram(team) : ""),
    bias: levels === 2 ? COUNTING_BIAS : 0,
    body: `${codes} let mean = ${total(team, "code")} / ${team.n ** 2};`,
  };
}
