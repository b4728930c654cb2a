import type { Contrast, Plane } from "../../core/backend.ts";
import {
  AMPLITUDE_AREA,
  AMPLITUDE_RADIUS,
  CELL,
  CONTRAST_GAIN,
  MAX_CONTRAST,
  MEAN_RADIUS,
  MEAN_WEIGHT,
  MID_GRAY,
} from "../../core/enhance/constants.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shader } from "../recorder.ts";
import { unroll } from "./unroll.ts";
import { FOR_EACH_WORD, fourFrom, overWords, WORDS } from "./words.ts";

/** WGSL for `boxSums`: the sum of the square around each pixel of a word of `image`. The outermost pixels repeat. */
function boxSums(image: string, radius: number): string {
  const reach = Math.ceil(radius / 4);
  return /* wgsl */ `
fn columnSums(x: i32, y: i32) -> vec4i {
  // Two 16-bit sums to a word halve the additions.
  var pairs = vec2u();
  for (var row = y - ${radius}; row <= y + ${radius}; row++) {
    let word = ${image}[clamp(row, 0, params.height - 1) * params.words + clamp(x, 0, params.words - 1)];
    pairs += vec2u(word, word >> 8) & vec2u(0xff00ff);
  }
  let sums = vec4i(vec4u(pairs & vec2u(0xffff), pairs >> vec2u(16)));
  return select(select(sums, sums.xxxx, x < 0), sums.wwww, x >= params.words);
}

fn boxSums(x: i32, y: i32) -> vec4i {
  ${unroll(2 * reach + 1, (word) => `let columns${word} = columnSums(x + ${word - reach}, y);`)}
  return ${unroll(2 * radius + 1, (tap) => fourFrom("columns", 4 * reach - radius + tap), " + ")};
}`;
}

const DETAIL: Shader = {
  key: "contrast detail",
  source: () => /* wgsl */ `${WORDS}
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage, read_write> sizes: array<u32>;
@group(0) @binding(3) var<storage, read_write> signs: array<u32>;
${boxSums("image", MEAN_RADIUS)}
${FOR_EACH_WORD}
  let detail = unpack(image[i]) - ((boxSums(x, y) * ${MEAN_WEIGHT} + (1 << 14)) >> vec4u(15));
  sizes[i] = pack(abs(detail));
  signs[i] = pack(sign(detail) + 1);
}`,
};

const DIVIDE: Shader = {
  key: "contrast divide",
  source: () => /* wgsl */ `${WORDS}
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage> sizes: array<u32>;
@group(0) @binding(3) var<storage, read_write> signsThenResult: array<u32>;
@group(0) @binding(4) var<storage, read_write> sums: array<u32>;
${boxSums("sizes", AMPLITUDE_RADIUS)}
${FOR_EACH_WORD}
  let ratio = unpack(sizes[i]) * ${CONTRAST_GAIN * AMPLITUDE_AREA} / (boxSums(x, y) + ${AMPLITUDE_AREA});
  signsThenResult[i] = pack(${MID_GRAY} + (unpack(signsThenResult[i]) - 1) * min(ratio, vec4i(${MAX_CONTRAST})));

  // The invocation in a cell's top left corner sums it.
  const CELL_WORDS = ${CELL / 4};
  if (x % CELL_WORDS != 0 || y % ${CELL} != 0) { return; }
  var both = vec4i();
  for (var word = 0; word < ${CELL} * CELL_WORDS; word++) {
    let at = i + word / CELL_WORDS * params.words + word % CELL_WORDS;
    both += unpack(sizes[at]) + (unpack(image[at]) << vec4u(16));
  }
  sums[(y / ${CELL} * params.words + x) / CELL_WORDS] = u32(dot(both, vec4i(1)));
}`,
};

export function contrast(gpu: Recorder, image: Plane<Slab>): Contrast<Slab> {
  const pixels = image.width * image.height;
  const [sizes, data, sums] = [1, 1, 4 / CELL ** 2].map((bytes) => gpu.allocate(bytes * pixels));
  gpu.dispatch(DETAIL, overWords(image, [image.data, sizes, data]));
  gpu.dispatch(DIVIDE, overWords(image, [image.data, sizes, data, sums]));
  return { image: { ...image, data }, sums };
}
