// The SMQT of one window. Member m holds columns m and m + n/2, a row in each vec2f.
import { type Team, tree, unroll } from "./team.ts";

/** Four rows down is a whole number of words on, so there are only four different shifts. */
function loadPixels({ n }: Team): string {
  return /* wgsl */ `
let first = corner.y * params.width + corner.x + member;
${unroll(0, 4, (y) => `let at${y} = first + ${y} * params.width; let word${y} = at${y} >> 2; let shift${y} = 8 * (at${y} & 3);`)}
${unroll(0, n, (y) => {
  const word = `word${y % 4} + ${y >> 2} * params.width`;
  return `let pixel${y} = vec2f((vec2u(image[${word}], image[${word} + ${n / 8}]) >> vec2u(shift${y % 4})) & vec2u(255));`;
})}`;
}

/** For whole numbers, saturate(value - threshold) is value > threshold, in one instruction. */
const BY_COMPARING = /* wgsl */ `
/** floor(sum / count). The half keeps an inexact division from falling just under a whole number. */
fn floorOfMean(sum: f32, count: f32) -> f32 { return floor((sum + 0.5) / count); }`;

function compare({ n }: Team, levels: number): string {
  const first = /* wgsl */ `
let sum = teamSum(vec2f(both(${tree(n, (y) => `pixel${y}`)}), 0)).x;
let middle = floor(sum / ${n * n});`;
  if (levels === 1) return first + unroll(0, n, (y) => `let code${y} = saturate(pixel${y} - middle);`);
  return /* wgsl */ `${first}
var highSum = vec2f(0);
var highCount = vec2f(0);
${unroll(0, n, (y) => `{ let high = saturate(pixel${y} - middle); highCount += high; highSum += high * pixel${y}; }`)}
let high = teamSum(vec2f(both(highSum), both(highCount)));
let lower = floorOfMean(sum - high.x, ${n * n} - high.y);
let upper = select(255, floorOfMean(high.x, max(high.y, 1)), high.y > 0);
${unroll(0, n, (y) => `let code${y} = saturate(pixel${y} - lower) + saturate(pixel${y} - middle) + saturate(pixel${y} - upper);`)}`;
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

/** WGSL that defines `code0` and onwards, and their `mean`, for the window at `corner`. */
export function windowCodes(team: Team, levels: number): { declarations: string; body: string } {
  const { n } = team;
  const codes =
    levels === 0
      ? unroll(0, n, (y) => `let code${y} = pixel${y};`)
      : levels <= 2
        ? compare(team, levels)
        : `${unroll(0, n, (y) => `tally(pixel${y});`)} buildCodeTable(); ${unroll(0, n, (y) => `let code${y} = lookUp(pixel${y});`)}`;
  return {
    declarations: `fn both(pair: vec2f) -> f32 { return pair.x + pair.y; } ${BY_COMPARING} ${levels > 2 ? byHistogram(team) : ""}`,
    body: `${loadPixels(team)} ${codes} let mean = teamSum(vec2f(both(${tree(n, (y) => `code${y}`)}), 0)).x / ${n * n};`,
  };
}
