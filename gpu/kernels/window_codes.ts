// The SMQT of one window, by parallel reductions across its team.
import { codeTableWgsl } from "./code_table.ts";
import { type Team, tree } from "./team.ts";
import { unroll } from "./unroll.ts";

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
    return `let bytes${y} = ${bytes}; let pixel${y} = vec2f(bytes${y});`;
  };
  return unroll(4, (y) => `let at${y} = (corner.y + ${y}) * params.width + corner.x + member;`) + unroll(n, row);
}

/** WGSL for the sum of a value of each row over the whole window. */
function total({ n }: Team, name: string): string {
  return `teamSum(vec2f(both(${tree(n, (y) => `${name}${y}`)}), 0)).x`;
}

function splitOnce(team: Team): string {
  return /* wgsl */ `
let sum = ${total(team, "pixel")};
let middle = sum * ${1 / team.n ** 2};
${unroll(team.n, (y) => `let high${y} = vec2f(pixel${y} > vec2f(middle));`)}`;
}

function splitTwice(team: Team): string {
  const { n } = team;
  return /* wgsl */ `${splitOnce(team)}
var highSum = vec2f(0);
${unroll(n, (y) => `highSum += high${y} * pixel${y};`)}
let high = teamSum(vec2f(both(highSum), both(${tree(n, (y) => `high${y}`)})));
let lower = floorOfMean(sum - high.x, ${n * n} - high.y);
let upper = floorOfMean(high.x, max(high.y, 1));
${unroll(n, (y) => `let code${y} = 2 * high${y} + vec2f(pixel${y} > lower + high${y} * (upper - lower));`)}`;
}

/** WGSL that defines `code0` and onwards, and their `mean`, for the window at `corner`. */
export function windowCodes(team: Team, levels: number): { declarations: string; body: string } {
  const each = (line: (y: number) => string): string => unroll(team.n, line);
  const codes = [
    () => each((y) => `let code${y} = pixel${y};`),
    () => splitOnce(team) + each((y) => `let code${y} = high${y};`),
    () => splitTwice(team),
    () => `${each((y) => `tally(bytes${y});`)} buildCodeTable(); ${each((y) => `let code${y} = lookUp(bytes${y});`)}`,
  ][Math.min(levels, 3)]();
  return {
    declarations: HELPERS + (levels > 2 ? codeTableWgsl(team, levels) : ""),
    body: `${loadPixels(team)} ${codes} let mean = ${total(team, "code")} * ${1 / team.n ** 2};`,
  };
}
