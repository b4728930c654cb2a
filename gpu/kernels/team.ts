// The estimator gives each window a team of n/2 invocations. A member keeps two columns, and later one complex row, in
// registers, which is why the shader is unrolled: an array with a variable index would live in memory.

export interface Team {
  /** The window's side. */
  readonly n: number;
  /** Invocations in a team. */
  readonly size: number;
  /** Teams in a workgroup. */
  readonly perGroup: number;
  /** How many windows each team takes, one after the other. More than one only at stride 1. */
  readonly turns: number;
}

/** The workgroup memory that a layout needs: tiles, reductions and the outer row, histograms, and the strip. */
function bytesOf({ n, size, perGroup, turns }: Team, levels: number): number {
  const eachTeam = 8 * (size + 1) ** 2 + 24 * (size + 2) + (levels > 2 ? 8 * 260 : 0);
  return perGroup * eachTeam + (turns > 1 ? 8 * n * (size + perGroup * turns) : 0);
}

/** The layout nearest to the wanted one that fits in `bytes` of workgroup memory. */
export function teamOf(n: number, levels: number, wanted: { invocations: number; turns: number; bytes: number }): Team {
  const size = n / 2;
  // Each member keeps the results of one turn.
  let team = { n, size, perGroup: wanted.invocations / size, turns: Math.min(wanted.turns, size) };
  while (bytesOf(team, levels) > wanted.bytes) {
    team = team.turns > 1 ? { ...team, turns: 1 } : { ...team, perGroup: team.perGroup / 2 };
  }
  return team;
}

/** `line(i)` for each i from `first` up to `end`. */
export function unroll(first: number, end: number, line: (i: number) => string, separator = "\n"): string {
  return Array.from({ length: end - first }, (_, i) => line(first + i)).join(separator);
}

/** Joins terms pairwise, so that the additions do not wait for each other. */
export function tree(
  count: number,
  term: (i: number) => string,
  join = (a: string, b: string): string => `(${a} + ${b})`,
): string {
  const part = (first: number, size: number): string =>
    size === 1 ? term(first) : join(part(first, size / 2), part(first + size / 2, size / 2));
  return part(0, count);
}

/** The team's share of workgroup memory, and the reductions across its members. */
export function teamWgsl({ size, perGroup }: Team): string {
  return /* wgsl */ `
var<private> team: u32;
var<private> member: u32;
/** A row for each member and one more. The odd pitch keeps rows and columns alike free of bank conflicts. */
var<workgroup> tiles: array<array<array<vec2f, ${size + 1}>, ${size + 1}>, ${perGroup}>;
/** The power along row n/2, for kx from 0. */
var<workgroup> nyquist: array<array<f32, ${size + 1}>, ${perGroup}>;
var<workgroup> shares: array<array<vec2f, ${size + 1}>, ${perGroup}>;
var<workgroup> quarters: array<array<vec2f, ${size + 1}>, ${perGroup}>;

/** A parallel reduction in two steps: each member joins a quarter of the team, and then the four quarters. */
${reduction("teamSum", size, (a, b) => `(${a} + ${b})`)}
fn sumAndMax(a: vec2f, b: vec2f) -> vec2f { return vec2f(a.x + b.x, max(a.y, b.y)); }
${reduction("teamSumAndMax", size, (a, b) => `sumAndMax(${a}, ${b})`)}`;
}

function reduction(name: string, size: number, join: (a: string, b: string) => string): string {
  return /* wgsl */ `
fn ${name}(value: vec2f) -> vec2f {
  shares[team][member] = value;
  workgroupBarrier();
  quarters[team][member] = ${tree(size / 4, (i) => `shares[team][(member & 3) + ${4 * i}]`, join)};
  workgroupBarrier();
  return ${tree(4, (i) => `quarters[team][${i}]`, join)};
}`;
}
