// How a window's pixels reach registers. Member m holds columns m and m + n/2, a row in each vec2f.
import { type Team, unroll } from "./team.ts";

/** WGSL for outside the entry point, for before the first turn, and for each turn: that defines `pixel0` and onwards. */
export interface PixelSource {
  readonly declarations: string;
  readonly setUp: string;
  readonly body: string;
}

/** Each team reads its own window from the image. */
function fromImage({ n }: Team, bias: number): PixelSource {
  const row = (y: number): string => {
    // Four rows down is a whole number of words on, so there are only four different shifts.
    const word = `(at${y % 4} >> 2) + ${y >> 2} * params.width`;
    const bytes = `(vec2u(image[${word}], image[${word} + ${n / 8}]) >> vec2u(8 * (at${y % 4} & 3))) & vec2u(255)`;
    return `let pixel${y} = vec2f(${bytes})${bias ? ` + ${bias}` : ""};`;
  };
  const starts = unroll(0, 4, (y) => `let at${y} = (top + ${y}) * params.width + left + member;`);
  return { declarations: "", setUp: "", body: starts + unroll(0, n, row) };
}

/** At stride 1 a workgroup's windows nearly coincide, so it unpacks their pixels once. That saves a tenth of the time. */
function fromStrip({ n, size, perGroup, turns }: Team, bias: number): PixelSource {
  const columns = size + perGroup * turns;
  return {
    declarations: /* wgsl */ `
var<workgroup> strip: array<array<vec2f, ${columns}>, ${n}>;`,
    setUp: /* wgsl */ `
let stripLeft = leftOf(firstColumn);
for (var i = local; i < ${n * columns}; i += ${size * perGroup}) {
  let at = (top + i / ${columns}) * params.width + stripLeft + i % ${columns};
  let words = vec2u(image[at >> 2], image[(at >> 2) + ${n / 8}]);
  strip[i / ${columns}][i % ${columns}] = vec2f((words >> vec2u(8 * (at & 3))) & vec2u(255)) + ${bias};
}
workgroupBarrier();`,
    body: unroll(0, n, (y) => `let pixel${y} = strip[${y}][left - stripLeft + member];`),
  };
}

/** The pixels of the window at `left` and `top`, with `bias` added to each. */
export function windowPixels(team: Team, bias: number): PixelSource {
  return team.turns > 1 ? fromStrip(team, bias) : fromImage(team, bias);
}
