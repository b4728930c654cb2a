import type { Plane } from "../../core/backend.ts";
import { MIN_CURVATURE, MIN_PEAK, POWER_FLOOR } from "../../core/constants.ts";
import type { EstimatePlan } from "../../core/estimate_plan.ts";
import { amplitudeScale } from "../../core/taper.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shape } from "../recorder.ts";
import { powerSpectrum } from "./fft.ts";
import { findPeaks, powerAtWgsl } from "./peaks.ts";
import { type Team, teamOf, teamWgsl } from "./team.ts";
import { windowCodes } from "./window_codes.ts";

/** Invocations a workgroup, and how many windows each team takes in turn. The first is the default. */
export const ESTIMATE_SHAPES: readonly Shape[] = [
  [32, 4],
  [32, 1],
  [32, 16],
  [64, 1],
  [64, 4],
  [64, 16],
  [128, 1],
  [128, 4],
];

/** Below this many windows a large GPU is not full, so no team takes more than one. */
const WINDOWS_TO_FILL = 2 ** 16;

function source(team: Team, levels: number): string {
  const { n, size, perGroup } = team;
  const codes = windowCodes(team, levels);
  return /* wgsl */ `
struct Params {
  width: u32, height: u32, stride: i32, left: i32, top: i32, columns: u32, windows: u32, turns: u32,
  pitch: u32, firstCell: u32, mapCells: u32, levels: u32, minRadius2: i32, maxRadius2: i32,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage, read_write> maps: array<f32>;
${teamWgsl(team)}
${codes.declarations}
${powerAtWgsl(team)}

/** Where between bins a peak lies, along x and y: the vertex of the parabola through the logarithms. */
fn vertexOffsets(before: vec2f, centre: f32, after: vec2f) -> vec2f {
  let a = log(max(before / centre, vec2f(${POWER_FLOOR})));
  let c = log(max(after / centre, vec2f(${POWER_FLOOR})));
  return (a - c) / (2 * min(a + c, vec2f(${-MIN_CURVATURE})));
}

@compute @workgroup_size(${size * perGroup})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) local: u32) {
  team = local / ${size};
  member = local % ${size};
  // Bit |kx| says whether this invocation's row has that bin in the band.
  var band = 0u;
  for (var kx = 0; kx < ${size}; kx++) {
    let radius2 = kx * kx + i32(member * member);
    band |= u32(radius2 >= params.minRadius2 && radius2 <= params.maxRadius2) << u32(kx);
  }

  for (var turn = 0u; turn < params.turns; turn++) {
    // Teams past the end repeat the last window, since all must reach every barrier.
    let window = min(((group.y * groups.x + group.x) * params.turns + turn) * ${perGroup} + team, params.windows - 1);
    let cell = vec2u(window % params.columns, window / params.columns);
    let last = vec2i(vec2u(params.width, params.height)) - ${n};
    let corner = vec2u(clamp(vec2i(params.left, params.top) + vec2i(cell) * params.stride, vec2i(0), last));
    ${codes.body}
    ${powerSpectrum(team)}
    ${findPeaks(team)}

    if (member == 0) {
      var wave = vec4f(0);
      let peak = ${amplitudeScale(n)} * sqrt(dominant);
      if (peak >= ${MIN_PEAK}) {
        let before = vec2f(powerAt(bin.x - 1, bin.y), powerAt(bin.x, bin.y - 1));
        let after = vec2f(powerAt(bin.x + 1, bin.y), powerAt(bin.x, bin.y + 1));
        wave = vec4f(peak, ${(2 * Math.PI) / n} * (vec2f(bin) + vertexOffsets(before, dominant, after)), dominant / peakSum);
      }
      let at = cell.y * params.pitch + params.firstCell + cell.x;
      for (var map = 0u; map < 4; map++) { maps[map * params.mapCells + at] = wave[map]; }
    }
  }
}`;
}

/** One fused kernel takes each window from its pixels to its four results. */
export function estimate(gpu: Recorder, image: Plane<Slab>, plan: EstimatePlan): Slab {
  const { columns, rows, window, levels } = plan;
  const [invocations, maxTurns] = gpu.shapes.estimate ?? ESTIMATE_SHAPES[0];
  // Three levels and more share one shader.
  const levelClass = Math.min(levels, 3);
  const team = teamOf(window, levelClass, { invocations, bytes: gpu.workgroupBytes });
  const windows = columns.count * rows.count;
  const turns = Math.min(Math.ceil(windows / WINDOWS_TO_FILL), maxTurns);
  const groups = Math.ceil(windows / (team.perGroup * turns));
  const down = Math.ceil(groups / 65_535);
  const mapCells = rows.count * columns.cells;
  const maps = gpu.allocate(4 * mapCells * Float32Array.BYTES_PER_ELEMENT);
  gpu.dispatch(
    { key: `estimate ${window} ${levelClass} ${team.perGroup}`, source: () => source(team, levelClass) },
    {
      uniforms: [
        ...[image.width, image.height, plan.stride, columns.origin, rows.origin, columns.count, windows, turns],
        ...[columns.cells, columns.first, mapCells, levels, plan.minRadius2, plan.maxRadius2],
      ],
      buffers: [image.data, maps],
      groups: [Math.ceil(groups / down), down],
    },
  );
  return maps;
}
