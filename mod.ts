/**
 * Fingerprint enhancement and local ridge spectra, with bilinear resize and HOG, on WASM SIMD and WebGPU.
 *
 * @module
 */
import { type Engine, openEngine } from "./engine/engine.ts";
import type { EngineOptions } from "./engine/open_backend.ts";
import { NODE } from "./engine/platform_node.ts";

export * from "./api.ts";

/**
 * Opens an engine. Keep it for many calls: it holds the compiled kernels.
 *
 * @example
 * ```ts
 * import { createEngine } from "ridgekit";
 * import { samplePrint } from "ridgekit/synthetic";
 *
 * const engine = await createEngine({ backend: "wasm" });
 * const { quality } = await engine.estimate(samplePrint().image, { stride: 8 });
 * console.log(Math.max(...quality));
 * engine.dispose();
 * ```
 */
export function createEngine(options?: EngineOptions): Promise<Engine> {
  return openEngine(NODE, options);
}
