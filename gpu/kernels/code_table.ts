// SMQT past two levels, where a histogram is cheaper than comparing. Every set is a range of gray values, so running
// totals give its mean without the pixels.
import type { Team } from "./team.ts";
import { unroll } from "./unroll.ts";

/** WGSL for `tally`, `buildCodeTable` and `lookUp`. */
export function codeTableWgsl({ size, perGroup }: Team): string {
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
  return /* wgsl */ `
/**
 * Entry v + 1 holds the count of value v; then the totals up to v, as a count modulo 4096 above a 20-bit sum; and at
 * last the code of v.
 */
var<workgroup> bins: array<array<atomic<u32>, ${share * size}>, ${perGroup}>;

/** Where each code's range of values starts is kept in the tile, which is not yet in use. */
fn bound(code: u32) -> u32 { return u32(rooms[team].tile[code / ${size}][code % ${size}]); }
fn setBound(code: u32, value: f32) { rooms[team].tile[code / ${size}][code % ${size}] = value; }

fn tally(values: vec2u) {
  atomicAdd(&bins[team][values.x + 1], 1);
  atomicAdd(&bins[team][values.y + 1], 1);
}

fn buildCodeTable() {
  let codes = 1u << params.levels;
  if (member == 0) { setBound(codes, 256); }
  workgroupBarrier();
  ${addUp(
    (i) => `(${share} * member + ${2 ** 20 + i - 1})`,
    (total) => total,
  )}
  for (var span = codes; span > 1; span /= 2) {
    workgroupBarrier();
    for (var first = member * span; first < codes; first += ${size} * span) {
      let low = bound(first);
      let totals = atomicLoad(&bins[team][bound(first + span)]) - atomicLoad(&bins[team][low]);
      // A count of 0 is an empty set, or a full one of 4096, which only the first code can have.
      let count = select(totals >> 20, 4096, totals < (1 << 20) && (totals > 0 || first == 0));
      setBound(first + span / 2, select(f32(low), floorOfMean(f32(totals & 0xfffff), f32(max(count, 1))) + 1, count > 0));
    }
  }
  workgroupBarrier();
  // A value's code is the number of later ranges that start at or under it.
  ${unroll(share, (i) => `atomicStore(${own(i)}, 0);`)}
  workgroupBarrier();
  for (var code = member + 1; code < codes; code += ${size}) { atomicAdd(&bins[team][bound(code) + 1], 1); }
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
