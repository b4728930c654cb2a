// The estimator gives each window a team of n/2 invocations. A member keeps two columns, and later one complex row, in
// registers, which is why the shader is unrolled: an array with a variable index would live in memory.

export interface Team {
  /** The window's side. */
  readonly n: number;
  /** Invocations in a team. */
  readonly size: number;
  /** Teams in a workgroup. */
  readonly perGroup: number;
}

/** The floats of a team's `Room` before its last field. */
function roomFloats(size: number): number {
  return (size + 2) * (size + 4) + 2 * size;
}

/** The bytes of a team's `Room`. How many teams run at once, and so the speed, hangs on keeping this small. */
function roomBytes(size: number): number {
  // An odd multiple of the team's size, so that neighbouring teams use different banks.
  return 4 * size * (Math.ceil((roomFloats(size) + 8) / size) | 1);
}

/** As many teams as fit in a workgroup's invocations and memory. */
export function teamOf(n: number, levels: number, limit: { invocations: number; bytes: number }): Team {
  const size = n / 2;
  const bytes = roomBytes(size) + (levels > 2 ? 4 * (256 + size) : 0);
  return { n, size, perGroup: 2 ** Math.floor(Math.log2(Math.min(limit.invocations / size, limit.bytes / bytes))) };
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
struct Room {
  /** A row for each member, and one more. The padding lets rows be read four floats at a time without bank conflicts. */
  @align(16) tile: array<array<f32, ${size + 4}>, ${size + 1}>,
  /** The power along row n/2, for kx from 0. */
  nyquist: array<f32, ${size + 3}>,
  winner: atomic<i32>,
  shares: array<vec2f, ${size}>,
  @size(${roomBytes(size) - 4 * roomFloats(size)}) quarters: array<vec2f, 4>,
}
var<workgroup> rooms: array<Room, ${perGroup}>;

/** A parallel reduction in two steps: each member joins a quarter of the team, and then the four quarters. */
${reduction("teamSum", size, (a, b) => `(${a} + ${b})`)}
fn sumAndMax(a: vec2f, b: vec2f) -> vec2f { return vec2f(a.x + b.x, max(a.y, b.y)); }
${reduction("teamSumAndMax", size, (a, b) => `sumAndMax(${a}, ${b})`)}`;
}

function reduction(name: string, size: number, join: (a: string, b: string) => string): string {
  return /* wgsl */ `
fn ${name}(value: vec2f) -> vec2f {
  rooms[team].shares[member] = value;
  workgroupBarrier();
  let quarter = ${tree(size / 4, (i) => `rooms[team].shares[${size / 4} * (member & 3) + ${i}]`, join)};
  if (member < 4) { rooms[team].quarters[member] = quarter; }
  workgroupBarrier();
  return ${tree(4, (i) => `rooms[team].quarters[${i}]`, join)};
}`;
}
