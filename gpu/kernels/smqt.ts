import type { Plane } from "../../core/backend.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shader } from "../recorder.ts";

/** Each workgroup has an invocation for each gray value, and strides over the image with the others. */
const MAX_GROUPS = 512;
const WORDS_A_GROUP = 4096;

const HEADER = /* wgsl */ `
struct Params { pixels: u32, groups: u32, levels: u32 }
@group(0) @binding(0) var<uniform> params: Params;`;

/** Each workgroup's own histogram, so that nothing needs clearing and few additions collide. */
const HISTOGRAMS: Shader = {
  key: "smqt histograms",
  source: () => /* wgsl */ `${HEADER}
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage, read_write> histograms: array<u32>;
var<workgroup> counts: array<atomic<u32>, 256>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) value: u32) {
  for (var word = id.x; 4 * word < params.pixels; word += 256 * params.groups) {
    let four = image[word];
    for (var i = 0u; i < min(4, params.pixels - 4 * word); i++) { atomicAdd(&counts[(four >> (8 * i)) & 255], 1); }
  }
  workgroupBarrier();
  histograms[id.x] = atomicLoad(&counts[value]);
}`,
};

/** The code of each gray value. value * count > sum is the sign of the sum of (value - other) over the set's pixels. */
const TABLE: Shader = {
  key: "smqt table",
  source: () => /* wgsl */ `${HEADER}
@group(0) @binding(1) var<storage> histograms: array<u32>;
@group(0) @binding(2) var<storage, read_write> table: array<u32>;
var<workgroup> counts: array<i32, 256>;
var<workgroup> codes: array<u32, 256>;

@compute @workgroup_size(256)
fn main(@builtin(local_invocation_index) value: u32) {
  for (var group = 0u; group < params.groups; group++) { counts[value] += i32(histograms[256 * group + value]); }
  var code = 0u;
  for (var level = 0u; level < params.levels; level++) {
    workgroupBarrier();
    // The sum can pass 32 bits, so it is kept as 4096 * x + y.
    var sum = vec2i(0);
    for (var other = 0u; other < 256; other++) {
      if (codes[other] == code) { sum += (i32(value) - i32(other)) * vec2i(counts[other] >> 12, counts[other] & 4095); }
    }
    code = 2 * code + u32(sum.x + ((sum.y + 4095) >> 12) > 0);
    workgroupBarrier();
    codes[value] = code;
  }
  table[value] = code << (8 - params.levels);
}`,
};

const LOOK_UP: Shader = {
  key: "smqt look-up",
  source: () => /* wgsl */ `${HEADER}
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage> table: array<u32>;
@group(0) @binding(3) var<storage, read_write> codes: array<u32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  for (var word = id.x; 4 * word < params.pixels; word += 256 * params.groups) {
    let four = (vec4u(image[word]) >> vec4u(0, 8, 16, 24)) & vec4u(255);
    codes[word] = table[four.x] | (table[four.y] << 8) | (table[four.z] << 16) | (table[four.w] << 24);
  }
}`,
};

export function smqt(gpu: Recorder, image: Plane<Slab>, levels: number): Plane<Slab> {
  const pixels = image.width * image.height;
  const groups = Math.min(Math.ceil(pixels / 4 / WORDS_A_GROUP), MAX_GROUPS);
  const uniforms = [pixels, groups, levels];
  const [histograms, table, data] = [groups * 256 * 4, 256 * 4, pixels].map((bytes) => gpu.allocate(bytes));
  gpu.dispatch(HISTOGRAMS, { uniforms, buffers: [image.data, histograms], groups: [groups, 1] });
  gpu.dispatch(TABLE, { uniforms, buffers: [histograms, table], groups: [1, 1] });
  gpu.dispatch(LOOK_UP, { uniforms, buffers: [image.data, table, data], groups: [groups, 1] });
  return { ...image, data };
}
