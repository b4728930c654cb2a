import type { Plane } from "../../core/backend.ts";
import {
  BLOCK,
  FILTER_PITCH,
  FILTER_RADIUS,
  FILTER_TAPS,
  MID_GRAY,
  NO_FILTER,
  TAP_BITS,
} from "../../core/enhance/constants.ts";
import { filterBank } from "../../core/enhance/filter_bank.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shader } from "../recorder.ts";
import { unroll } from "./unroll.ts";
import { FOR_EACH_WORD, fourFrom, overWords, WORDS } from "./words.ts";

/** A filter reaches this many words to each side. */
const REACH = Math.ceil(FILTER_RADIUS / 4);
/** A vector holds eight taps. */
const ROW_VECTORS = FILTER_PITCH / 8;

/** WGSL for the tap in a column of the current row. */
function tap(column: number): string {
  const pair = `taps${column >> 3}[${(column >> 1) & 3}]`;
  return column & 1 ? `(${pair} >> 16)` : `((${pair} << 16) >> 16)`;
}

/** A word is one row of a block, so its four pixels share their taps. */
const FILTER: Shader = {
  key: "matched filter",
  source: () => /* wgsl */ `${WORDS}
@group(0) @binding(1) var<storage> image: array<u32>;
@group(0) @binding(2) var<storage> bank: array<vec4i>;
@group(0) @binding(3) var<storage> filters: array<i32>;
@group(0) @binding(4) var<storage, read_write> response: array<u32>;

fn pixelsAt(x: i32, y: i32) -> vec4i {
  let inside = clamp(x, 0, params.words - 1);
  return select(vec4i(), unpack(image[y * params.words + inside]) - ${MID_GRAY}, x == inside);
}
${FOR_EACH_WORD}
  let chosen = filters[y / ${BLOCK} * params.words + x];
  var sums = vec4i(${(2 * MID_GRAY + 1) << (TAP_BITS - 1)});
  if (chosen != ${NO_FILTER}) {
    for (var row = max(y - ${FILTER_RADIUS}, 0); row <= min(y + ${FILTER_RADIUS}, params.height - 1); row++) {
      let first = chosen * ${FILTER_TAPS / 8} + (row - y + ${FILTER_RADIUS}) * ${ROW_VECTORS};
      ${unroll(ROW_VECTORS, (vector) => `let taps${vector} = bank[first + ${vector}];`)}
      ${unroll(2 * REACH + 1, (word) => `let pixels${word} = pixelsAt(x + ${word - REACH}, row);`)}
      ${unroll(2 * FILTER_RADIUS + 1, (k) => `sums += ${tap(k)} * ${fourFrom("pixels", 4 * REACH - FILTER_RADIUS + k)};`)}
    }
  }
  response[i] = pack(clamp(sums >> vec4u(${TAP_BITS}), vec4i(0), vec4i(255)));
}`,
};

export function matchedFilter(gpu: Recorder, image: Plane<Slab>, filters: Int32Array): Plane<Slab> {
  const data = gpu.allocate(image.width * image.height);
  gpu.dispatch(FILTER, overWords(image, [image.data, gpu.table(filterBank()), gpu.upload(filters), data]));
  return { ...image, data };
}
