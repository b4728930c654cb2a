// SMQT past two levels, where a histogram is cheaper than comparing. Every set is a range of gray values, so running
// totals give its mean without the pixels.
import type { Team } from "./team.ts";
import { unroll } from "./unroll.ts";

/** WGSL for `tally`, `buildCodeTable` and `lookUp`. */
export function codeTableWgsl({ size, perGroup }: Team): string {
  const share = 256 / size;
  const own = (i: number): string => `&bins[team][${share} * member + ${i + 1}]`;
  return /* wgsl */ `
/**
 * Entry v + 1 holds the count of value v; then the totals up to v, as a count modulo 4096 above a 20-bit sum; and at
 * last the code of v.
 */
var<workgroup> bins: array<array<atomic<u32>, 257>, ${perGroup}>;

/** Where each code's range of values starts is kept in the tile, which is not yet in use. */
fn bound(code: u32) -> u32 { return u32(rooms[team].tile[code / ${size}][code % ${size}]); }
fn setBound(code: u32, value: f32) { rooms[team].tile[code / ${size}][code % ${size}] = value; }

fn tally(values: vec2u) {
  atomicAdd(&bins[team][values.x + 1], 1);
  atomicAdd(&bins[team][values.y + 1], 1);
}

fn addUpBins() {
  var running = 0u;
  ${unroll(share, (i) => `running += atomicLoad(${own(i)}) * ((1 << 20) + ${share} * member + ${i}); let total${i} = running;`)}
  atomicStore(${own(0)}, running);
  workgroupBarrier();
  var under = 0u;
  ${unroll(size - 1, (i) => `under += select(0, atomicLoad(&bins[team][${share * i + 1}]), ${i} < member);`)}
  workgroupBarrier();
  ${unroll(share, (i) => `atomicStore(${own(i)}, under + total${i});`)}
}

fn buildCodeTable() {
  let codes = 1u << params.levels;
  if (member == 0) { setBound(codes, 256); }
  workgroupBarrier();
  addUpBins();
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
  // A binary search for each value's code.
  ${unroll(share, (i) => `var code${i} = 0u;`)}
  for (var step = codes / 2; step > 0; step /= 2) {
    ${unroll(share, (i) => `{ let next = code${i} + step; code${i} = select(code${i}, next, f32(member) + ${i * size} >= rooms[team].tile[next / ${size}][next % ${size}]); }`)}
  }
  ${unroll(share, (i) => `atomicStore(&bins[team][member + ${i * size + 1}], bitcast<u32>(f32(code${i})));`)}
  workgroupBarrier();
}

fn lookUp(values: vec2u) -> vec2f {
  return bitcast<vec2f>(vec2u(atomicLoad(&bins[team][values.x + 1]), atomicLoad(&bins[team][values.y + 1])));
}`;
}
