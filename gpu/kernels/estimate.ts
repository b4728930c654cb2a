import type { Plane } from "../../core/backend.ts";
import { MIN_CURVATURE, MIN_PEAK, POWER_FLOOR } from "../../core/constants.ts";
import type { EstimatePlan } from "../../core/estimate_plan.ts";
import { amplitudeScale } from "../../core/taper.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shape } from "../recorder.ts";
import { powerSpectrum } from "./fft.ts";
import { findPeaks, powerNearWgsl } from "./peaks.ts";
import { type Team, teamOf, teamWgsl } from "./team.ts";
import { unroll } from "./unroll.ts";
import { windowCodes } from "./window_codes.ts";

/** The first is the default. A workgroup's invocations form one row. */
export const ESTIMATE_SHAPES: readonly Shape[] = [
  [32, 1],
  [64, 1],
  [128, 1],
  [256, 1],
];

function source(team: Team, levels: number): string {
  const { n, size, perGroup } = team;
  const codes = windowCodes(team, levels);
  return /* wgsl */ `
struct Params {
  width: u32, height: u32, stride: i32, left: i32, top: i32, columns: u32, pitch: u32, firstCell: u32,
  mapCells: u32,
  /** For each ky, bit |kx| says whether that bin is in the band. */
  band: array<vec4u, ${size / 4}>,
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage, read_write> maps: array<f32>;
${teamWgsl(team)}
${codes.declarations}
${powerNearWgsl(team)}

/** Where between bins a peak lies, along x and y: the vertex of the parabola through the logarithms. */
fn vertexOffsets(before: vec2f, centre: f32, after: vec2f) -> vec2f {
  let a = log(max(before / centre, vec2f(${POWER_FLOOR})));
  let c = log(max(after / centre, vec2f(${POWER_FLOOR})));
  return (a - c) / (2 * min(a + c, vec2f(${-MIN_CURVATURE})));
}

@compute @workgroup_size(${size * perGroup})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  team = local / ${size};
  member = local % ${size};
  // Teams past the row's end work too, since all must reach every barrier.
  let cell = vec2u(group.x * ${perGroup} + team, group.y);
  let last = vec2i(vec2u(params.width, params.height)) - ${n};
  let corner = vec2u(clamp(vec2i(params.left, params.top) + vec2i(cell) * params.stride, vec2i(0), last));
  ${codes.body}
  ${powerSpectrum(team)}
  ${findPeaks(team)}

  if (member == 0 && cell.x < params.columns) {
    var wave = vec4f(0);
    let peak = ${amplitudeScale(n)} * sqrt(dominant);
    if (peak >= ${MIN_PEAK}) {
      let before = vec2f(powerNear(bin, -1, 0), powerNear(bin, 0, -1));
      let after = vec2f(powerNear(bin, 1, 0), powerNear(bin, 0, 1));
      let omega = ${(2 * Math.PI) / n} * (vec2f(bin) + vertexOffsets(before, dominant, after));
      wave = vec4f(peak, omega, dominant / peakSum);
    }
    let at = cell.y * params.pitch + params.firstCell + cell.x;
    ${unroll(4, (map) => `maps[${map} * params.mapCells + at] = wave[${map}];`)}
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
  const [invocations] = gpu.shapes.estimate ?? ESTIMATE_SHAPES[0];
  const team = teamOf(window, levels, { invocations, bytes: gpu.workgroupBytes });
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
    { key: `estimate ${window} ${levels} ${team.perGroup}`, source: () => source(team, levels) },
    {
      // The zeros align the array.
      uniforms: [...grid, mapCells, 0, 0, 0, ...bandMasks(plan)],
      buffers: [image.data, maps],
      groups: [Math.ceil(columns.count / team.perGroup), rows.count],
    },
  );
  return maps;
}
