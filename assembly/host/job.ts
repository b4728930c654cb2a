import { type Job, scatter } from "../../core/backend.ts";
import type { Arena, Pointer } from "./arena.ts";
import { estimate } from "./estimate.ts";
import { smqt } from "./smqt.ts";

/** The WASM kernels, on one arena. */
export function wasmJob(arena: Arena): Job<Pointer> {
  return {
    upload: (data) => arena.upload(data),
    read: async (pointer, ...targets) => scatter(arena.bytes(pointer), targets),
    smqt: (image, levels) => smqt(arena, image, levels),
    estimate: (image, plan) => estimate(arena, image, plan),
  };
}
