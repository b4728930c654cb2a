// What the enhancement kernels share: an invocation makes one word, which is four pixels in a row.
import type { Size } from "../../core/image.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Dispatch } from "../recorder.ts";

const ACROSS = 16;
const DOWN = 8;

/** WGSL for the image's size in words and rows, and for going between a word and its four bytes. */
export const WORDS = /* wgsl */ `
struct Params { words: i32, height: i32 }
@group(0) @binding(0) var<uniform> params: Params;

fn unpack(word: u32) -> vec4i { return vec4i((vec4u(word) >> vec4u(0, 8, 16, 24)) & vec4u(255)); }
fn pack(bytes: vec4i) -> u32 { return dot(vec4u(bytes), vec4u(1, 1 << 8, 1 << 16, 1 << 24)); }`;

/** The start of an entry point, up to where word `i` is known to lie in the image, in column `x` of row `y`. */
export const FOR_EACH_WORD = /* wgsl */ `
@compute @workgroup_size(${ACROSS}, ${DOWN})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = i32(id.x);
  let y = i32(id.y);
  if (x >= params.words || y >= params.height) { return; }
  let i = y * params.words + x;`;

/** An invocation for each word of an image whose rows are whole words. */
export function overWords({ width, height }: Size, buffers: readonly Slab[]): Dispatch {
  return { uniforms: [width / 4, height], buffers, groups: [Math.ceil(width / 4 / ACROSS), Math.ceil(height / DOWN)] };
}

/** WGSL for the four pixels that start `offset` pixels into the vectors `name0`, `name1` and so on. */
export function fourFrom(name: string, offset: number): string {
  const [word, lane] = [offset >> 2, offset & 3];
  if (lane === 0) return `${name}${word}`;
  return `vec4i(${name}${word}.${"xyzw".slice(lane)}, ${name}${word + 1}.${"xyzw".slice(0, lane)})`;
}
