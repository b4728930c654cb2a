// SMQT past two levels, where a histogram is cheaper than comparing. Every set is a range of gray values, so running
// totals give its mean without the pixels.
import type { Team } from "./team.ts";
import { unroll } from "./unroll.ts";

/** WGSL that splits the set from `low` to `high` again and again, and the names of the bounds that it finds. */
function splitAll(low: string, high: string, levels: number, name = "bound"): { code: string; bounds: string[] } {
  if (levels === 0) return { code: "", bounds: [] };
  const [under, over] = [splitAll(low, name, levels - 1, `${name}0`), splitAll(name, high, levels - 1, `${name}1`)];
  return {
    code: `let ${name} = split(${low}, ${high});\n${under.code}${over.code}`,
    bounds: [...under.bounds, name, ...over.bounds],
  };
}

/** WGSL for `tally`, `buildCodeTable` and `lookUp`. */
export function codeTableWgsl({ size, perGroup }: Team, levels: number): string {
  // An odd number of bins for each member, so that the members use different banks.
  const share = 256 / size + 1;
  const own = (i: number): string => `&bins[team][${share} * member + ${i}]`;
  /** Replaces each bin with `stored` of the weighted sum of the bins up to it. */
  const addUp = (weight: (i: number) => string, stored: (total: string) => string): string => /* wgsl */ `{
  var running = 0u;
  ${unroll(share, (i) => `running += atomicLoad(${own(i)}) * ${weight(i)}; let total${i} = running;`)}
  atomicStore(${own(0)}, running);
  workgroupBarrier();
  var under = 0u;
  ${unroll(size - 1, (i) => `under += select(0, atomicLoad(&bins[team][${share * i}]), ${i} < member);`)}
  workgroupBarrier();
  ${unroll(share, (i) => `atomicStore(${own(i)}, ${stored(`under + total${i}`)});`)}
}`;
  // A member follows its own path through the first levels, and then splits the set that it reaches, all in registers.
  const pathLevels = Math.min(levels, Math.log2(size));
  const rest = splitAll("low", "high", levels - pathLevels);
  return /* wgsl */ `
/**
 * Entry v + 1 holds the count of value v; then the totals up to v, as a count modulo 4096 above a 20-bit sum; and at
 * last the code of v.
 */
var<workgroup> bins: array<array<atomic<u32>, ${share * size}>, ${perGroup}>;

/** A bound is a gray value and the totals under it. */
fn boundAt(value: u32) -> vec2u { return vec2u(value, atomicLoad(&bins[team][value])); }

/** The bound just above the mean of a set. An empty set may be split anywhere, and a full one's count has wrapped. */
fn split(low: vec2u, high: vec2u) -> vec2u {
  let totals = high.y - low.y;
  let count = ((totals - (1 << 20)) >> 20) + 1;
  return boundAt(max(low.x, u32(floorOfMean(f32(totals & 0xfffff), f32(count))) + 1));
}

fn tally(values: vec2u) {
  atomicAdd(&bins[team][values.x + 1], 1);
  atomicAdd(&bins[team][values.y + 1], 1);
}

fn buildCodeTable() {
  workgroupBarrier();
  ${addUp(
    (i) => `(${share} * member + ${2 ** 20 + i - 1})`,
    (total) => total,
  )}
  workgroupBarrier();
  var low = vec2u(0);
  var high = boundAt(256);
  ${unroll(pathLevels, (level) => `{ let middle = split(low, high); let up = (member & ${2 ** level}) != 0; low = select(low, middle, up); high = select(middle, high, up); }`)}
  ${rest.code}
  workgroupBarrier();
  // A value's code is the number of sets that end under it.
  ${unroll(share, (i) => `atomicStore(${own(i)}, 0);`)}
  workgroupBarrier();
  if (member < ${2 ** pathLevels}) {
    ${[...rest.bounds, "high"].map((bound) => `atomicAdd(&bins[team][${bound}.x + 1], 1);`).join("\n")}
  }
  workgroupBarrier();
  ${addUp(
    () => "1",
    (total) => `bitcast<u32>(f32(${total}))`,
  )}
  workgroupBarrier();
}

fn lookUp(values: vec2u) -> vec2f {
  return bitcast<vec2f>(vec2u(atomicLoad(&bins[team][values.x + 1]), atomicLoad(&bins[team][values.y + 1])));
}`;
}
