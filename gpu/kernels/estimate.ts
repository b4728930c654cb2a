import type { Plane } from "../../core/backend.ts";
import type { EstimatePlan } from "../../core/estimate_plan.ts";
import type { Slab } from "../buffer_pool.ts";
import type { Recorder } from "../recorder.ts";

export function estimate(gpu: Recorder, image: Plane<Slab>, plan: EstimatePlan): Slab {
  throw new Error(`The GPU estimator is not written yet (${[gpu, image, plan].length})`);
}
