import type { Plane } from "../../core/backend.ts";
import { binTable } from "../../core/hog_bins.ts";
import { GRADIENTS, HOG_CLIP, HOG_EPSILON } from "../../core/hog_constants.ts";
import { hogLength, type HogNorm, type HogPlan, hogShape } from "../../core/hog_plan.ts";
import type { Channels } from "../../core/image.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shader, Shape } from "../recorder.ts";

// prettier-ignore
const SHAPES: readonly Shape[] = [[32, 2], [8, 4], [8, 8], [16, 4], [16, 16], [32, 1], [32, 4], [64, 1], [128, 1]];
/** The workgroups worth trying, the default first: of cells, and of blocks. */
export const HOG_CELLS_SHAPES = SHAPES;
export const HOG_BLOCKS_SHAPES = SHAPES;

function header(orientations: number): string {
  return /* wgsl */ `
struct Params { width: u32, height: u32, top: u32, columns: u32, rows: u32, cellSize: u32, blockSize: u32 }
@group(0) @binding(0) var<uniform> params: Params;
const BINS = ${orientations}u;`;
}

/** An invocation makes one cell, and so needs no atomics and always adds in the same order. */
function cellsShader(channels: Channels, orientations: number, shape: Shape): Shader {
  return {
    key: `hog cells ${shape} ${channels} ${orientations}`,
    source: () => /* wgsl */ `${header(orientations)}
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage> bins: array<u32>;
@group(0) @binding(3) var<storage, read_write> cells: array<f32>;
const CHANNELS = ${channels}u;

fn valueAt(at: u32) -> i32 { return i32((image[at / 4] >> (8 * (at % 4))) & 255); }

fn gradientAt(x: u32, y: u32) -> vec2i {
  let pitch = params.width * CHANNELS;
  let across = select(CHANNELS, 0, x == 0 || x == params.width - 1);
  let down = select(pitch, 0, y == 0 || y == params.height - 1);
  var best = vec2i();
  for (var channel = 0u; channel < CHANNELS; channel++) {
    let at = y * pitch + x * CHANNELS + channel;
    let gradient = vec2i(valueAt(at + across) - valueAt(at - across), valueAt(at + down) - valueAt(at - down));
    best = select(best, gradient, dot(gradient, gradient) > dot(best, best));
  }
  return best;
}

@compute @workgroup_size(${shape})
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.columns || id.y >= params.rows) { return; }
  let corner = id.xy * params.cellSize + vec2u(0, params.top);
  var sums = array<f32, BINS>();
  var row = array<f32, BINS>();
  for (var y = 0u; y < params.cellSize; y++) {
    for (var x = 0u; x < params.cellSize; x++) {
      let gradient = gradientAt(corner.x + x, corner.y + y);
      let place = u32(abs(gradient.y * ${GRADIENTS} + gradient.x));
      row[(bins[place / 4] >> (8 * (place % 4))) & 255] += sqrt(f32(dot(gradient, gradient)));
    }
    // Summing each row by itself keeps a large cell precise.
    for (var bin = 0u; bin < BINS; bin++) { sums[bin] += row[bin]; row[bin] = 0; }
  }
  let area = f32(params.cellSize * params.cellSize);
  for (var bin = 0u; bin < BINS; bin++) { cells[(id.y * params.columns + id.x) * BINS + bin] = sums[bin] / area; }
}`,
  };
}

const L1 = `let scale = 1 / (total(corner, 1, 1e30).x + ${HOG_EPSILON});`;
const L2 = `let scale = inverseSqrt(total(corner, 1, 1e30).y + ${HOG_EPSILON ** 2});`;
/** For each norm, what comes before the loop over a block, and what becomes of each `value` in it. */
const NORMS: Record<HogNorm, readonly [string, string]> = {
  L1: [L1, "value * scale"],
  "L1-sqrt": [L1, "sqrt(value * scale)"],
  L2: [L2, "value * scale"],
  "L2-Hys": [
    `${L2} let again = inverseSqrt(total(corner, scale, ${HOG_CLIP}).y + ${HOG_EPSILON ** 2});`,
    `min(value * scale, ${HOG_CLIP}) * again`,
  ],
};

/** An invocation makes one block. */
function blocksShader({ orientations, norm }: HogPlan, shape: Shape): Shader {
  return {
    key: `hog blocks ${shape} ${orientations} ${norm}`,
    source: () => /* wgsl */ `${header(orientations)}
@group(0) @binding(1) var<storage> cells: array<f32>;
@group(0) @binding(2) var<storage, read_write> blocks: array<f32>;

// The sum and the sum of squares of a block's values, once scaled and clipped.
fn total(corner: u32, scale: f32, clip: f32) -> vec2f {
  var sums = vec2f();
  for (var y = 0u; y < params.blockSize; y++) {
    var row = vec2f();
    for (var i = 0u; i < params.blockSize * BINS; i++) {
      let value = min(cells[corner + y * params.columns * BINS + i] * scale, clip);
      row += vec2f(value, value * value);
    }
    sums += row;
  }
  return sums;
}

@compute @workgroup_size(${shape})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let counts = vec2u(params.columns, params.rows) + 1 - params.blockSize;
  if (any(id.xy >= counts)) { return; }
  let corner = (id.y * params.columns + id.x) * BINS;
  let line = params.blockSize * BINS;
  let block = (id.y * counts.x + id.x) * params.blockSize * line;
  ${NORMS[norm][0]}
  for (var y = 0u; y < params.blockSize; y++) {
    for (var i = 0u; i < line; i++) {
      let value = cells[corner + y * params.columns * BINS + i];
      blocks[block + y * line + i] = ${NORMS[norm][1]};
    }
  }
}`,
  };
}

export function hog(gpu: Recorder, image: Plane<Slab>, plan: HogPlan): Slab {
  const { columns, rows, top, cellSize, blockSize, orientations } = plan;
  const [blockRows, blockColumns] = hogShape(plan);
  const uniforms = [image.width, image.height, top, columns, rows, cellSize, blockSize];
  const cells = gpu.allocate(rows * columns * orientations * Float32Array.BYTES_PER_ELEMENT);
  const blocks = gpu.allocate(hogLength(plan) * Float32Array.BYTES_PER_ELEMENT);
  const cellShape = gpu.shapes.hogCells ?? HOG_CELLS_SHAPES[0];
  const blockShape = gpu.shapes.hogBlocks ?? HOG_BLOCKS_SHAPES[0];
  gpu.dispatch(cellsShader(image.channels, orientations, cellShape), {
    uniforms,
    buffers: [image.data, gpu.table(binTable(orientations)), cells],
    groups: [Math.ceil(columns / cellShape[0]), Math.ceil(rows / cellShape[1])],
  });
  gpu.dispatch(blocksShader(plan, blockShape), {
    uniforms,
    buffers: [cells, blocks],
    groups: [Math.ceil(blockColumns / blockShape[0]), Math.ceil(blockRows / blockShape[1])],
  });
  return blocks;
}
