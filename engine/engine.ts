import type { Backend, BackendName } from "../core/backend.ts";
import { checkOptionNames } from "../core/check.ts";
import { enhance } from "../core/enhance/enhance.ts";
import { enhanceAll, nanosecondsOfAll, type Prints } from "../core/enhance/enhance_all.ts";
import { type Enhancement, type EnhanceOptions, enhanceSettings } from "../core/enhance/options.ts";
import { type Estimate, estimate } from "../core/estimate.ts";
import type { EstimateOptions } from "../core/estimate_plan.ts";
import { type Hog, hog } from "../core/hog.ts";
import type { HogOptions } from "../core/hog_plan.ts";
import type { Image, ImageInput } from "../core/image.ts";
import { resize } from "../core/resize.ts";
import type { ResizeOptions } from "../core/resize_plan.ts";
import { smqt, type SmqtOptions } from "../core/smqt.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { applyProfile, tune, type TuningProfile } from "../gpu/tuning.ts";
import { backendForBatches, type EngineOptions, openBackend } from "./open_backend.ts";
import type { Platform } from "./platform.ts";

/**
 * The operations, on one backend. Inputs are never changed, and must stay as they are until the call has settled.
 * Results belong to the caller. Calls may overlap.
 */
export interface Engine {
  /** The backend in use. */
  readonly backend: BackendName;
  /** On the GPU backend, the adapter's name and whether a CPU is standing in for it. */
  readonly adapter?: { readonly name: string; readonly software: boolean };
  /** Finds the fingers in an image and redraws their ridges, so that a matcher makes fewer mistakes. */
  enhance(print: ImageInput, options?: EnhanceOptions): Promise<Enhancement>;
  /** Enhances many prints, several at a time, and yields the results in order. It reads only a little ahead. */
  enhanceAll(prints: Prints, options?: EnhanceOptions): AsyncGenerator<Enhancement, void>;
  /** The direction, spacing, strength and clarity of the ridges around each cell of a grid. */
  estimate(print: ImageInput, options?: EstimateOptions): Promise<Estimate>;
  /** Evens out the contrast of a whole image by the Successive Mean Quantization Transform. */
  smqt(print: ImageInput, options?: SmqtOptions): Promise<Image>;
  /** Resizes an image of 1 to 4 channels bilinearly. Every backend gives the same bytes. */
  resize(image: ImageInput, options: ResizeOptions): Promise<Image>;
  /** Histograms of oriented gradients, equal to scikit-image's. */
  hog(image: ImageInput, options?: HogOptions): Promise<Hog>;
  /** Times the GPU kernels' workgroup shapes, and uses the fastest from then on. Save the result for `tuning`. */
  tune(): Promise<Required<TuningProfile>>;
  /** Frees threads and memory as soon as the calls under way have settled. Later calls reject. */
  dispose(): void;
}

/** Builds an engine around a backend, which it then owns. `batches` is that backend, or it with threads added. */
export function engineOn(backend: Backend, batches = backend): Engine {
  let disposed = false;
  let underWay = 0;

  async function call<T>(operation: () => Promise<T>): Promise<T> {
    if (disposed) throw new Error("The engine has been disposed of; create a new one");
    underWay++;
    try {
      return await operation();
    } finally {
      if (--underWay === 0 && disposed) batches.dispose();
    }
  }

  return {
    backend: backend.name,
    ...(backend instanceof GpuBackend && { adapter: { name: backend.gpu.adapter, software: backend.gpu.software } }),
    enhance: (print, options) => call(() => enhance(backend, print, options)),
    async *enhanceAll(prints, options = {}) {
      const settings = enhanceSettings(options);
      if (Array.isArray(prints)) batches.expect?.(nanosecondsOfAll(prints));
      yield* enhanceAll(prints, (print) => call(() => enhance(batches, print, settings)), batches.concurrency);
    },
    estimate: (print, options) => call(() => estimate(backend, print, options)),
    smqt: (print, options) => call(() => smqt(backend, print, options)),
    resize: (image, options) => call(() => resize(backend, image, options)),
    hog: (image, options) => call(() => hog(backend, image, options)),
    tune: () => call(() => tune(backend)),
    dispose() {
      if (!disposed && underWay === 0) batches.dispose();
      disposed = true;
    },
  };
}

/** `createEngine`, for one platform. */
export async function openEngine(platform: Platform, options: EngineOptions = {}): Promise<Engine> {
  checkOptionNames("createEngine", options, ["backend", "threads", "device", "tuning"]);
  const backend = await openBackend(platform, options);
  try {
    if (options.tuning !== undefined) applyProfile(backend, options.tuning);
  } catch (error) {
    backend.dispose();
    throw error;
  }
  return engineOn(backend, backendForBatches(platform, backend, options));
}
