import { join, type Kernels } from "../../core/backend.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder } from "../recorder.ts";
import { contrast } from "./contrast.ts";
import { estimate } from "./estimate.ts";
import { hog } from "./hog.ts";
import { matchedFilter } from "./matched_filter.ts";
import { render } from "./render.ts";
import { resize } from "./resize.ts";
import { smqt } from "./smqt.ts";

/** The WGSL kernels, recording into one task. */
export function gpuKernels(gpu: Recorder): Kernels<Slab> {
  return {
    smqt: (image, levels) => smqt(gpu, image, levels),
    estimate: (image, plan) => estimate(gpu, image, plan),
    resize: (image, plan) => resize(gpu, image, plan),
    hog: (image, plan) => hog(gpu, image, plan),
    contrast: (image) => contrast(gpu, image),
    matchedFilter: (image, filters) => matchedFilter(gpu, image, filters),
    render: (response, depth, binary) => render(gpu, response, depth, binary),
    uploadJoined: (parts) => gpu.upload(join(parts)),
  };
}
