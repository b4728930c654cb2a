// The entry that bundlers take for a browser: mod.ts without Node and Dawn.
import { type Engine, openEngine } from "./engine/engine.ts";
import type { EngineOptions } from "./engine/open_backend.ts";
import { WEB } from "./engine/platform_web.ts";

export * from "./api.ts";

/** Opens an engine. Keep it for many calls: it holds the compiled kernels. */
export function createEngine(options?: EngineOptions): Promise<Engine> {
  return openEngine(WEB, options);
}
