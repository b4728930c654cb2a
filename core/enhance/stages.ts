// The intermediates as pictures.
import type { Backend } from "../backend.ts";
import { inBands } from "../bands.ts";
import { blankGray, type Image, rowsOf } from "../image.ts";
import { sourceOf, workOf } from "./banded.ts";
import { CELL, EDGE_DEPTH, FADE_DEPTH } from "./constants.ts";
import { type Field, fieldRows } from "./field.ts";
import { bandAround, type Layout, WORKING_PERIOD } from "./layout.ts";
import { stagesTask } from "./tasks.ts";

/** A square for each cell, from black for a share of 0 to white for 1. */
function cellPicture({ cells, working }: Layout, shareAt: (cell: number) => number): Image {
  const picture = blankGray(working);
  for (let cell = 0; cell < cells.width * cells.height; cell++) {
    const gray = Math.round(255 * Math.max(0, Math.min(shareAt(cell), 1)));
    const corner = CELL * (Math.floor(cell / cells.width) * working.width + (cell % cells.width));
    for (let y = 0, at = corner; y < CELL; y++, at += working.width) picture.data.fill(gray, at, at + CELL);
  }
  return picture;
}

/** The stages between the gray input and the result, all at the working scale. */
export async function workingStages(
  backend: Backend,
  image: Image,
  layout: Layout,
  field: Field,
): Promise<Record<string, Image>> {
  const pictures = [0, 1, 2].map(() => blankGray(layout.working));
  await inBands(backend, { rows: field.height, ...workOf(image, layout.working) }, async (first, end) => {
    const band = bandAround(layout, { first, end });
    const parts = pictures.map(({ width }) => blankGray({ width, height: band.working.end - band.working.first }));
    const input = { image: sourceOf(image, band), layout, band, field: fieldRows(field, band.cells) };
    await backend.run(
      stagesTask,
      input,
      parts.map(({ data }) => data),
    );
    const [top, bottom] = [first, end].map((row) => CELL * (row - band.cells.first));
    pictures.forEach(({ data, width }, i) => data.set(rowsOf(parts[i], top, bottom).data, CELL * first * width));
  });
  const [scaled, contrast, filtered] = pictures;
  return {
    scaled,
    contrast,
    orientation: cellPicture(layout, (cell) => (1.5 - field.direction[cell]) % 1),
    period: cellPicture(layout, (cell) => field.period[cell] / (2 * WORKING_PERIOD)),
    quality: cellPicture(layout, (cell) => field.quality[cell]),
    fade: cellPicture(layout, (cell) => (field.depth[cell] - EDGE_DEPTH) / FADE_DEPTH),
    filtered,
  };
}
