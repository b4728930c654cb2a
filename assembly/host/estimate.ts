import type { Plane } from "../../core/backend.ts";
import { distinctStart, type EstimatePlan } from "../../core/estimate_plan.ts";
import type { Arena, Pointer } from "./arena.ts";

export function estimate(arena: Arena, image: Plane<Pointer>, plan: EstimatePlan): Pointer {
  const { columns, rows, stride, window } = plan;
  const rowBytes = columns.cells * Float32Array.BYTES_PER_ELEMENT;
  const mapBytes = rows.count * rowBytes;
  const maps = arena.allocate(4 * mapBytes);
  arena.kernels.chooseWindow(window, plan.levels, plan.minRadius2, plan.maxRadius2);
  arena.kernels.chooseColumns(image.width, columns.origin, stride, columns.count);
  for (let row = 0; row < rows.count; row++) {
    const top = distinctStart(rows, row, image.height, plan);
    const results = maps + row * rowBytes + columns.first * Float32Array.BYTES_PER_ELEMENT;
    arena.kernels.estimateRow(image.data + top * image.width, results, mapBytes);
  }
  return maps;
}
