import type { Plane } from "../../core/backend.ts";
import type { ResizePlan } from "../../core/resize_plan.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Dispatch, Recorder, Shader, Shape } from "../recorder.ts";
import { blendFootprint, finishPixel, header, type Variant } from "./resize_blend.ts";
import { unroll } from "./unroll.ts";

// prettier-ignore
const SHAPES: readonly Shape[] = [[128, 1], [8, 8], [16, 16], [32, 2], [32, 4], [32, 8], [64, 1], [64, 2], [64, 4], [256, 1]];
/** The workgroups worth trying for the pass that writes pixels, the default first. */
export const RESIZE_SHAPES: readonly Shape[] = SHAPES;
/** The same for the pass that blends rows, where there are many taps. */
export const RESIZE_ROWS_SHAPES: readonly Shape[] = SHAPES;

/** Up to this many taps each way, blending rows again for each pixel costs less than a second trip through memory. */
const MAX_FUSED_SPAN = 4;

/** An invocation blends one word of the source's rows. */
function rowsSource(variant: Variant, shape: Shape): string {
  const word = variant.aligned
    ? "source[byte >> 2]"
    : "join(source[byte >> 2], source[(byte >> 2) + 1], (byte & 3) * 8)";
  return /* wgsl */ `${header(variant)}
@group(0) @binding(2) var<storage> rows: array<u32>;
@group(0) @binding(3) var<storage, read_write> blends: array<vec2u>;

@compute @workgroup_size(${shape})
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= params.pitchWords || id.y >= params.height) { return; }
  var byte = rows[id.y] * params.pitch + 4 * id.x;
  var sums = vec4u();
  for (var tap = 0u; tap < params.rowSpan; tap++) {
    sums += half(rows[(1 + tap / 2) * params.rowStride + id.y], tap) * values(${word});
    byte += params.pitch;
  }
  let row = blended(sums);
  blends[id.y * params.pitchWords + id.x] = row.xz | (row.yw << vec2u(16));
}`;
}

/** The body of `pixel` in the single pass. */
function fromSource(variant: Variant): string {
  const [across, down] = variant.spans!;
  return /* wgsl */ `let top = rows[y];
  ${unroll(down, (tap) => `let down${tap} = half(rows[${1 + (tap >> 1)} * params.rowStride + y], ${tap});`)}
  ${unroll(across, (tap) => `let across${tap} = half(column(${1 + (tap >> 1)}, quad, lane), ${tap});`)}
  ${blendFootprint(variant)}`;
}

/** The body of `pixel` in the second of two passes. */
function fromBlendedRows({ channels }: Variant): string {
  return /* wgsl */ `var sums = vec4u();
  var at = 4 * y * params.pitchWords + left * ${channels};
  for (var tap = 0u; tap < params.columnSpan; tap++) {
    let weight = half(column(1 + tap / 2, quad, lane), tap);
    ${unroll(channels, (c) => `sums[${c}] += weight * half(source[(at + ${c}) / 2], at + ${c});`)}
    at += ${channels};
  }`;
}

/** How many target rows an invocation makes. Several share the work on their columns' taps. */
function rowsEach({ aligned, spans }: Variant): number {
  return aligned && spans?.every((span) => span <= 2) ? 4 : 1;
}

/** An invocation makes four pixels, which are whole words whatever the channels. They may run on into later rows. */
function pixelsSource(variant: Variant, shape: Shape): string {
  const { channels, aligned, spans } = variant;
  const place = (i: number): string => `(x + ${i}) % params.width`;
  const pixel = (i: number): string =>
    aligned
      ? `pixel(across, ${i}, y)`
      : `pixel(${place(i)} / 4, ${place(i)} % 4, min(y + (x + ${i}) / params.width, params.height - 1))`;
  const byte = (at: number): string => `(pixel${Math.floor(at / channels)}[${at % channels}] << ${8 * (at % 4)})`;
  return /* wgsl */ `${header(variant)}
@group(0) @binding(2) var<storage> columns: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> pixels: array<${["u32", "vec2u", "array<u32, 3>", "vec4u"][channels - 1]}>;
${spans ? "@group(0) @binding(4) var<storage> rows: array<u32>;" : ""}

fn column(line: u32, quad: u32, lane: u32) -> u32 { return columns[line * (params.columnStride / 4) + quad][lane]; }

fn pixel(quad: u32, lane: u32, y: u32) -> vec4u {
  let left = column(0, quad, lane);
  ${spans ? fromSource(variant) : fromBlendedRows(variant)}
  ${finishPixel(variant)}
}

fn makeQuad(across: u32, y: u32) {
  let quad = (y * params.width + 3) / 4 + across;
  let x = 4 * quad - y * params.width;
  ${unroll(4, (i) => `let pixel${i} = ${pixel(i)};`)}
  pixels[quad] = ${["u32", "vec2u", "array", "vec4u"][channels - 1]}(
    ${unroll(channels, (word) => unroll(4, (i) => byte(4 * word + i), " | "), ",\n    ")});
}

@compute @workgroup_size(${shape})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let y = ${rowsEach(variant)} * id.y;
  if (4 * id.x + (0 - y * params.width) % 4 >= params.width || y >= params.height) { return; }
  ${unroll(rowsEach(variant), (row) => `makeQuad(id.x, min(y + ${row}, params.height - 1));`)}
}`;
}

export function resize(gpu: Recorder, image: Plane<Slab>, plan: ResizePlan): Plane<Slab> {
  const { columns, rows, coarse, weightByAlpha } = plan;
  const { channels } = image;
  const [width, height] = [columns.count, rows.count];
  const pitch = image.width * channels;
  const [pitchWords, quads] = [Math.ceil(pitch / 4), Math.ceil(width / 4)];
  const fused = Math.max(columns.span, rows.span) <= MAX_FUSED_SPAN;
  const aligned = pitch % 4 === 0 && width % 4 === 0;
  const variant: Variant = {
    channels,
    coarse,
    weightByAlpha,
    aligned,
    ...(fused && { spans: [columns.span, rows.span] }),
  };
  const uniforms = [width, height, pitch, pitchWords, columns.span, columns.stride, rows.span, rows.stride];

  function dispatch(write: typeof rowsSource, shape: Shape, across: number, buffers: Dispatch["buffers"]): void {
    const pass = write === rowsSource ? "rows" : "pixels";
    const shader: Shader = {
      key: `resize ${pass} ${shape} ${Object.values(variant)}`,
      source: () => write(variant, shape),
    };
    const down = Math.ceil(height / (shape[1] * rowsEach(variant)));
    gpu.dispatch(shader, { uniforms, buffers, groups: [Math.ceil(across / shape[0]), down] });
  }

  const data = gpu.allocate(Math.ceil((width * height) / 4) * 4 * channels);
  const shape = gpu.shapes.resize ?? RESIZE_SHAPES[0];
  if (fused) {
    dispatch(pixelsSource, shape, quads, [image.data, columns.table, data, rows.table]);
  } else {
    const blends = gpu.allocate(height * pitchWords * 4 * Uint16Array.BYTES_PER_ELEMENT);
    dispatch(rowsSource, gpu.shapes.resizeRows ?? RESIZE_ROWS_SHAPES[0], pitchWords, [image.data, rows.table, blends]);
    dispatch(pixelsSource, shape, quads, [blends, columns.table, data]);
  }
  return { data, width, height, channels };
}
