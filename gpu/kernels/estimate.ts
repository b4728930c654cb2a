import type { Plane } from "../../core/backend.ts";
import { MIN_CURVATURE, MIN_PEAK, POWER_FLOOR } from "../../core/constants.ts";
import type { EstimatePlan } from "../../core/estimate_plan.ts";
import { amplitudeScale } from "../../core/taper.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shape } from "../recorder.ts";
import { powerSpectrum } from "./fft.ts";
import { findPeaks, powerAtWgsl } from "./peaks.ts";
import { type Team, teamOf, teamWgsl, unroll } from "./team.ts";
import { windowCodes } from "./window_codes.ts";
import { windowPixels } from "./window_pixels.ts";

/** Invocations a workgroup, and how many windows each team takes in turn at stride 1. The first is the default. */
export const ESTIMATE_SHAPES: readonly Shape[] = [
  [64, 4],
  [32, 1],
  [32, 8],
  [64, 1],
  [64, 8],
  [128, 1],
  [128, 4],
  [128, 8],
];

function source(team: Team, levels: number): string {
  const { n, size, perGroup, turns } = team;
  const codes = windowCodes(team, levels);
  const pixels = windowPixels(team, codes.bias);
  return /* wgsl */ `
struct Params {
  width: u32, height: u32, stride: i32, left: i32, top: i32, columns: u32, pitch: u32, firstCell: u32,
  mapCells: u32, levels: u32,
  /** For each ky, bit |kx| says whether that bin is in the band. */
  band: array<vec4u, ${size / 4}>,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage, read_write> maps: array<f32>;
${teamWgsl(team)}
${pixels.declarations}
${codes.declarations}
${powerAtWgsl(team)}

fn leftOf(column: u32) -> u32 {
  return u32(clamp(params.left + i32(column) * params.stride, 0, i32(params.width) - ${n}));
}

/** A dominant peak: its bin and power, the power before and after it along x and y, and that of all peaks. */
struct Peak { bin: vec2i, power: f32, before: vec2f, after: vec2f, sum: f32 }

fn waveOf(peak: Peak) -> vec4f {
  let amplitude = ${amplitudeScale(n)} * sqrt(peak.power);
  if (amplitude < ${MIN_PEAK}) { return vec4f(0); }
  // The vertex of the parabola through the logarithms.
  let a = log(max(peak.before / peak.power, vec2f(${POWER_FLOOR})));
  let c = log(max(peak.after / peak.power, vec2f(${POWER_FLOOR})));
  let offset = (a - c) / (2 * min(a + c, vec2f(${-MIN_CURVATURE})));
  return vec4f(amplitude, ${(2 * Math.PI) / n} * (vec2f(peak.bin) + offset), peak.power / peak.sum);
}

@compute @workgroup_size(${size * perGroup})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  team = local / ${size};
  member = local % ${size};
  let band = params.band[member / 4][member % 4];
  let top = u32(clamp(params.top + i32(group.y) * params.stride, 0, i32(params.height) - ${n}));
  let firstColumn = group.x * ${perGroup * turns};
  ${pixels.setUp}

  // Member i keeps the peak of turn i, so that the last steps run once for all turns.
  var kept: Peak;
  for (var turn = 0u; turn < ${turns}; turn++) {
    // Teams past the row's end work too, since all must reach every barrier.
    let left = leftOf(firstColumn + team * ${turns} + turn);
    ${pixels.body}
    ${codes.body}
    ${powerSpectrum(team)}
    ${findPeaks(team)}
    if (member == turn) {
      let before = vec2f(powerAt(bin.x - 1, bin.y), powerAt(bin.x, bin.y - 1));
      let after = vec2f(powerAt(bin.x + 1, bin.y), powerAt(bin.x, bin.y + 1));
      kept = Peak(bin, dominant, before, after, peakSum);
    }
  }

  let column = firstColumn + team * ${turns} + member;
  if (member < ${turns} && column < params.columns) {
    let wave = waveOf(kept);
    let at = group.y * params.pitch + params.firstCell + column;
    ${unroll(0, 4, (map) => `maps[${map} * params.mapCells + at] = wave[${map}];`)}
  }
}`;
}

function bandMasks({ window, minRadius2, maxRadius2 }: EstimatePlan): number[] {
  const masks = new Array<number>(window / 2).fill(0);
  for (let ky = 0; ky < masks.length; ky++) {
    for (let kx = 0; kx < masks.length; kx++) {
      if (kx * kx + ky * ky >= minRadius2 && kx * kx + ky * ky <= maxRadius2) masks[ky] |= 1 << kx;
    }
  }
  return masks;
}

/** One fused kernel takes each window from its pixels to its four results. */
export function estimate(gpu: Recorder, image: Plane<Slab>, plan: EstimatePlan): Slab {
  const { columns, rows, window, stride, levels } = plan;
  const [invocations, turns] = gpu.shapes.estimate ?? ESTIMATE_SHAPES[0];
  // Three levels and more share one shader.
  const levelClass = Math.min(levels, 3);
  const team = teamOf(window, levelClass, { invocations, turns: stride === 1 ? turns : 1, bytes: gpu.workgroupBytes });
  const mapCells = rows.count * columns.cells;
  const maps = gpu.allocate(4 * mapCells * Float32Array.BYTES_PER_ELEMENT);
  const grid = [
    image.width,
    image.height,
    stride,
    columns.origin,
    rows.origin,
    columns.count,
    columns.cells,
    columns.first,
  ];
  gpu.dispatch(
    { key: `estimate ${window} ${levelClass} ${team.perGroup} ${team.turns}`, source: () => source(team, levelClass) },
    {
      // The zeros align the array.
      uniforms: [...grid, mapCells, levels, 0, 0, ...bandMasks(plan)],
      buffers: [image.data, maps],
      groups: [Math.ceil(columns.count / (team.perGroup * team.turns)), rows.count],
    },
  );
  return maps;
}
