import { type Job, join, lengthOf, scatter } from "../../core/backend.ts";
import type { Arena, Pointer } from "./arena.ts";
import { contrast, matchedFilter, render } from "./enhance.ts";
import { estimate } from "./estimate.ts";
import { hog } from "./hog.ts";
import { resize } from "./resize.ts";
import { smqt } from "./smqt.ts";

/** The WASM kernels, on one arena. */
export function wasmJob(arena: Arena): Job<Pointer> {
  return {
    upload: (data) => arena.upload(data),
    read: async (pointer, ...targets) => scatter(arena.bytes(pointer), targets),
    smqt: (image, levels) => smqt(arena, image, levels),
    estimate: (image, plan) => estimate(arena, image, plan),
    resize: (image, plan) => resize(arena, image, plan),
    hog: (image, plan) => hog(arena, image, plan),
    contrast: (image) => contrast(arena, image),
    matchedFilter: (image, filters) => matchedFilter(arena, image, filters),
    render: (response, depth, binary) => render(arena, response, depth, binary),
    uploadJoined(parts) {
      const pointer = arena.allocate(lengthOf(parts));
      join(parts, arena.bytes(pointer));
      return pointer;
    },
  };
}
