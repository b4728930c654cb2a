import type { Plane } from "../../core/backend.ts";
import type { Arena, Pointer } from "./arena.ts";

export function smqt(arena: Arena, image: Plane<Pointer>, levels: number): Plane<Pointer> {
  const pixels = image.width * image.height;
  const data = arena.allocate(pixels);
  arena.kernels.smqt(image.data, pixels, levels, data);
  return { ...image, data };
}
