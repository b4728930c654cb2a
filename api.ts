// What the entries for Node and Deno (mod.ts) and for browsers (browser.ts) both export.
export type { BackendName } from "./core/backend.ts";
export type { Enhancement, EnhanceOptions, RidgeMaps } from "./core/enhance/options.ts";
export type { Estimate } from "./core/estimate.ts";
export type { EstimateOptions } from "./core/estimate_plan.ts";
export { toGray } from "./core/gray.ts";
export type { Hog } from "./core/hog.ts";
export { HOG_NORMS, type HogNorm, type HogOptions, type HogShape } from "./core/hog_plan.ts";
export { type Channels, type Image, type ImageInput, MAX_PIXELS, MAX_SIDE, type Size } from "./core/image.ts";
export type { ResizeOptions } from "./core/resize_plan.ts";
export type { SmqtOptions } from "./core/smqt.ts";
export type { Engine } from "./engine/engine.ts";
export type { EngineOptions } from "./engine/open_backend.ts";
export type { ShapeTiming, TuningProfile } from "./gpu/tuning.ts";
