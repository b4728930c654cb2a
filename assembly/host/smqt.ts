import type { Plane } from "../../core/backend.ts";
import type { Arena, Pointer } from "./arena.ts";

/** Works in place, since the fresh memory for a large result would take as long as the kernel. */
export function smqt(arena: Arena, image: Plane<Pointer>, levels: number): Plane<Pointer> {
  arena.kernels.smqt(image.data, image.width * image.height, levels);
  return image;
}
