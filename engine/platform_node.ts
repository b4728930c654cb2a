import type { Platform } from "./platform.ts";

/** Held for good: if it is collected while a device lives, Dawn crashes the process. */
let dawn: GPU | undefined;

export const NODE: Platform = {
  async webgpu() {
    if (globalThis.navigator?.gpu) return navigator.gpu;
    // Not a literal, so that bundlers and type checkers do not ask for an optional package.
    const name = "webgpu";
    const { create } = await import(name).catch((cause: Error) => {
      throw new Error(
        `The GPU backend needs Dawn in Node: run "npm install webgpu" (${cause.message.split("\n")[0]})`,
        { cause },
      );
    });
    return (dawn ??= create([]) as GPU);
  },
  cores: async () => (await import("node:os")).availableParallelism(),
  startPool: async (threads) => (await import("./pool_node.ts")).startNodePool(threads),
};
