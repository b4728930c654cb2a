import { loadDawn } from "./dawn.ts";
import type { Platform } from "./platform.ts";

export const NODE: Platform = {
  webgpu: async () => globalThis.navigator?.gpu ?? loadDawn("webgpu"),
  dawnUrl: () => (globalThis.navigator?.gpu ? undefined : import.meta.resolve("webgpu")),
  cores: async () => (await import("node:os")).availableParallelism(),
  startPool: async (threads, setup) => (await import("./pool_node.ts")).startNodePool(threads, setup),
};
