import type { Platform } from "./platform.ts";

export const WEB: Platform = {
  async webgpu() {
    if (navigator.gpu) return navigator.gpu;
    throw new Error("This browser offers no WebGPU here; it needs a recent version, and a page on https or localhost");
  },
  cores: async () => navigator.hardwareConcurrency,
  startPool: async (threads, setup) => (await import("./pool_web.ts")).startWebPool(threads, setup),
};
