import type { Plane, Rendering } from "../../core/backend.ts";
import { EDGE_DEPTH, FADE_DEPTH, FULL_RESPONSE, MID_GRAY } from "../../core/enhance/constants.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder, Shader } from "../recorder.ts";
import { FOR_EACH_WORD, overWords, WORDS } from "./words.ts";

/** Pixels do not depend on their neighbours, so any image is taken as rows of this many, which are whole words. */
const ROW_PIXELS = 1024;

const BINARY = /* wgsl */ `select(vec4i(), onFinger, t < vec4i())`;
/** Ink is 128 - 128 (3u - u^3) / 2 with u = t / 64, rounded. */
const SHADED = /* wgsl */ `((128 - ((t * (${3 * FULL_RESPONSE ** 2} - t * t) + 2048) >> vec4u(12))) * fade) >> vec4u(8)`;

function shader(binary: boolean): Shader {
  return {
    key: `render ${binary}`,
    source: () => /* wgsl */ `${WORDS}
@group(0) @binding(1) var<storage> response: array<u32>;
@group(0) @binding(2) var<storage> depth: array<u32>;
@group(0) @binding(3) var<storage, read_write> image: array<u32>;
@group(0) @binding(4) var<storage, read_write> mask: array<u32>;
${FOR_EACH_WORD}
  let t = clamp(unpack(response[i]) - ${MID_GRAY}, vec4i(-${FULL_RESPONSE}), vec4i(${FULL_RESPONSE}));
  let fade = clamp((unpack(depth[i]) - ${EDGE_DEPTH}) * ${256 / FADE_DEPTH}, vec4i(0), vec4i(255));
  let onFinger = 255 * sign(fade);
  mask[i] = pack(onFinger);
  image[i] = ~pack(${binary ? BINARY : SHADED});
}`,
  };
}

export function render(gpu: Recorder, response: Plane<Slab>, depth: Plane<Slab>, binary: boolean): Rendering<Slab> {
  const height = Math.ceil((response.width * response.height) / ROW_PIXELS);
  const [image, mask] = [0, 1].map(() => gpu.allocate(height * ROW_PIXELS));
  gpu.dispatch(shader(binary), overWords({ width: ROW_PIXELS, height }, [response.data, depth.data, image, mask]));
  return { image, mask };
}
