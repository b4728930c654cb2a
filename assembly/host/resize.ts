import type { Plane } from "../../core/backend.ts";
import type { ResizePlan } from "../../core/resize_plan.ts";
import type { Arena, Pointer } from "./arena.ts";

const ENTRY_BYTES = Int32Array.BYTES_PER_ELEMENT;

export function resize(arena: Arena, image: Plane<Pointer>, plan: ResizePlan): Plane<Pointer> {
  const { columns, rows, coarse, weightByAlpha } = plan;
  const { kernels } = arena;
  const { channels } = image;
  const pitch = image.width * channels;
  const targetPitch = columns.count * channels;
  const data = arena.allocate(rows.count * targetPitch);
  const weights = arena.upload(rows.table) + rows.stride * ENTRY_BYTES;
  // This comes after the image, so a kernel that reads one row too many stays inside the memory.
  const row = arena.allocate(pitch * Int16Array.BYTES_PER_ELEMENT);
  const columnTable = arena.upload(columns.table);
  kernels.chooseRowTaps(pitch, channels, Math.ceil(rows.span / 2), rows.stride * ENTRY_BYTES);
  kernels.chooseColumnTaps(columnTable, columns.count, columns.stride * ENTRY_BYTES, Math.ceil(columns.span / 2));
  kernels.pointColumnTaps(row, channels);

  const blendRows = coarse ? kernels.blendRowsCoarsely : kernels.blendRows;
  const halves = coarse && image.width === 2 * columns.count;
  const blendGray = halves ? kernels.halveGrayColumns : kernels.blendGrayColumns;
  // Rows before `unseen` have been looked at for transparency, and `lastClear` is the last that had some.
  let unseen = 0;
  let lastClear = -1;
  for (let y = 0; y < rows.count; y++) {
    const top = rows.table[y];
    for (unseen = Math.max(unseen, top); weightByAlpha && unseen < top + rows.span; unseen++) {
      if (!kernels.isOpaqueRow(image.data + unseen * pitch)) lastClear = unseen;
    }
    const source = image.data + top * pitch;
    const target = data + y * targetPitch;
    if (lastClear >= top) {
      kernels.blendRowsByAlpha(source, weights + y * ENTRY_BYTES, row);
      kernels.blendColumnsByAlpha(target, channels);
    } else {
      blendRows(source, weights + y * ENTRY_BYTES, row);
      if (channels === 1) blendGray(target);
      else kernels.blendColourColumns(target, channels);
    }
  }
  return { data, width: columns.count, height: rows.count, channels };
}
