import type { Plane } from "../../core/backend.ts";
import { binTable } from "../../core/hog_bins.ts";
import { HOG_NORMS, hogLength, type HogPlan, hogShape } from "../../core/hog_plan.ts";
import type { Arena, Pointer } from "./arena.ts";

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

/** The histograms of all cells, as float32. */
function cellsOf(arena: Arena, image: Plane<Pointer>, plan: HogPlan): Pointer {
  const { columns, rows, top, cellSize, orientations } = plan;
  const { width, height, channels } = image;
  const { kernels } = arena;
  const pitch = width * channels;
  const rowLength = columns * orientations;
  const cells = arena.allocate(rows * rowLength * FLOAT_BYTES);
  const sums = arena.upload(new Float64Array(rowLength));
  const table = arena.upload(binTable(orientations));
  kernels.chooseGradients(width, channels, table, arena.allocate(4 * pitch), arena.allocate(width * FLOAT_BYTES));
  for (let row = 0, y = top; row < rows; row++) {
    for (const end = y + cellSize; y < end; y++) {
      const pixels = image.data + y * pitch;
      const reach = y === 0 || y === height - 1 ? 0 : pitch;
      kernels.findGradients(pixels - reach, pixels, pixels + reach);
      kernels.vote(sums, columns, cellSize, orientations);
    }
    kernels.finishCells(sums, rowLength, cellSize ** 2, cells + row * rowLength * FLOAT_BYTES);
  }
  return cells;
}

export function hog(arena: Arena, image: Plane<Pointer>, plan: HogPlan): Pointer {
  const { columns, blockSize, orientations, norm } = plan;
  const cells = cellsOf(arena, image, plan);
  const [blockRows] = hogShape(plan);
  const rowBytes = (hogLength(plan) / blockRows) * FLOAT_BYTES;
  const blocks = arena.allocate(blockRows * rowBytes);
  arena.kernels.chooseBlocks(blockSize, orientations, HOG_NORMS.indexOf(norm));
  for (let row = 0; row < blockRows; row++) {
    arena.kernels.blockRow(cells + row * columns * orientations * FLOAT_BYTES, columns, blocks + row * rowBytes);
  }
  return blocks;
}
