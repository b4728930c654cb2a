import type { Contrast, Plane, Rendering } from "../../core/backend.ts";
import { CELL, FILTER_PITCH } from "../../core/enhance/constants.ts";
import { filterBank } from "../../core/enhance/filter_bank.ts";
import type { Arena, Pointer } from "./arena.ts";

const VECTOR_BYTES = 16;

export function contrast(arena: Arena, image: Plane<Pointer>): Contrast<Pointer> {
  const { kernels } = arena;
  const pixels = image.width * image.height;
  const [details, sizes, data, sums] = [2, 1, 1, 4 / CELL ** 2].map((bytes) => arena.allocate(bytes * pixels));
  kernels.chooseContrast(image.width, image.height, arena.allocate(2 * image.width + 2 * VECTOR_BYTES));
  kernels.findDetail(image.data, details, sizes);
  kernels.divideDetail(details, sizes, data);
  kernels.sumCells(sizes, sums);
  kernels.sumCells(image.data, sums + Uint16Array.BYTES_PER_ELEMENT);
  return { image: { ...image, data }, sums };
}

export function matchedFilter(arena: Arena, image: Plane<Pointer>, filters: Int32Array): Plane<Pointer> {
  const { width, height } = image;
  const data = arena.allocate(width * height);
  const room = arena.allocate(2 * (width + FILTER_PITCH) * (height + FILTER_PITCH));
  arena.kernels.padForFilter(image.data, width, height, room);
  arena.kernels.matchedFilter(arena.upload(filterBank()), arena.upload(filters), data);
  return { ...image, data };
}

export function render(
  arena: Arena,
  response: Plane<Pointer>,
  depth: Plane<Pointer>,
  binary: boolean,
): Rendering<Pointer> {
  const pixels = response.width * response.height;
  const [image, mask] = [arena.allocate(pixels), arena.allocate(pixels)];
  arena.kernels.render(response.data, depth.data, pixels, binary, image, mask);
  return { image, mask };
}
