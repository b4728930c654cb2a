// The SMQT of one window, by parallel reductions across its team.
import { type Team, tree, unroll } from "./team.ts";

const HELPERS = /* wgsl */ `
fn both(pair: vec2f) -> f32 { return pair.x + pair.y; }
/** floor(sum / count). The half keeps an inexact division from falling just under a whole number. */
fn floorOfMean(sum: f32, count: f32) -> f32 { return floor((sum + 0.5) / count); }`;

/** Member m takes columns m and m + n/2, a row in each vec2f. */
function loadPixels({ n }: Team): string {
  const row = (y: number): string => {
    // Four rows down is a whole number of words on, so there are only four different shifts.
    const word = `(at${y % 4} >> 2) + ${y >> 2} * params.width`;
    const bytes = `(vec2u(image[${word}], image[${word} + ${n / 8}]) >> vec2u(8 * (at${y % 4} & 3))) & vec2u(255)`;
    return `let pixel${y} = vec2f(${bytes});`;
  };
  return unroll(0, 4, (y) => `let at${y} = (corner.y + ${y}) * params.width + corner.x + member;`) + unroll(0, n, row);
}

/** WGSL for the sum of a value of each row over the whole window. */
function total({ n }: Team, name: string): string {
  return `teamSum(vec2f(both(${tree(n, (y) => `${name}${y}`)}), 0)).x`;
}

function splitOnce(team: Team): string {
  return /* wgsl */ `
let sum = ${total(team, "pixel")};
let middle = sum * ${1 / team.n ** 2};
${unroll(0, team.n, (y) => `let high${y} = vec2f(pixel${y} > vec2f(middle));`)}`;
}

function splitTwice(team: Team): string {
  const { n } = team;
  return /* wgsl */ `${splitOnce(team)}
var highSum = vec2f(0);
${unroll(0, n, (y) => `highSum += high${y} * pixel${y};`)}
let high = teamSum(vec2f(both(highSum), both(${tree(n, (y) => `high${y}`)})));
let lower = floorOfMean(sum - high.x, ${n * n} - high.y);
let upper = floorOfMean(high.x, max(high.y, 1));
${unroll(0, n, (y) => `let code${y} = 2 * high${y} + vec2f(pixel${y} > lower + high${y} * (upper - lower));`)}`;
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
  const each = (line: (y: number) => string): string => unroll(0, team.n, line);
  const codes = [
    () => each((y) => `let code${y} = pixel${y};`),
    () => splitOnce(team) + each((y) => `let code${y} = high${y};`),
    () => splitTwice(team),
    () => `${each((y) => `tally(pixel${y});`)} buildCodeTable(); ${each((y) => `let code${y} = lookUp(pixel${y});`)}`,
  ][levels]();
  return {
    declarations: HELPERS + (levels > 2 ? byHistogram(team) : ""),
    body: `${loadPixels(team)} ${codes} let mean = ${total(team, "code")} * ${1 / team.n ** 2};`,
  };
}
