// The working scale, and the bands of rows that a large image is cut into.
import type { Size } from "../image.ts";
import { type Range, reachOf, tapsFor } from "../resize_taps.ts";
import { CELL } from "./constants.ts";

/** Every print is resized to this ridge period, so that one window and one bank of filters serve all resolutions. */
export const WORKING_PERIOD = 7.5;
/** The side of the local analysis's windows: four ridges. */
export const WINDOW = 32;

/** A window or a filter, with the contrast stage under it, reaches this many cells past its own. */
export const HALO = 3;

/** The three scales of one print. */
export interface Layout {
  readonly source: Size;
  /** A whole number of cells, so that no kernel has a remainder. */
  readonly working: Size;
  readonly cells: Size;
}

/** The rows needed to work out some rows of cells exactly as in the whole image. */
export interface Band {
  readonly cells: Range;
  readonly working: Range;
  readonly source: Range;
}

export function layoutOf({ width, height }: Size, ridgePeriod: number): Layout {
  const cellsIn = (side: number): number =>
    Math.max(Math.round((side * WORKING_PERIOD) / ridgePeriod / CELL), WINDOW / CELL);
  const cells = { width: cellsIn(width), height: cellsIn(height) };
  return { source: { width, height }, working: { width: CELL * cells.width, height: CELL * cells.height }, cells };
}

/** The band around some rows of cells. */
export function bandAround(layout: Layout, { first, end }: Range): Band {
  const { height } = layout.cells;
  // Windows at the top and the bottom are moved inwards, and reach further.
  const cells = {
    first: Math.max(Math.min(first - HALO, height - 2 * HALO), 0),
    end: Math.min(Math.max(end + HALO, 2 * HALO), height),
  };
  const working = { first: CELL * cells.first, end: CELL * cells.end };
  const source = reachOf(tapsFor(layout.source.height, layout.working.height, "triangle"), working);
  return { cells, working, source };
}

/** The band that some rows of the result are drawn from. */
export function bandUnder(layout: Layout, rows: Range): Band {
  const { first, end } = reachOf(tapsFor(layout.working.height, layout.source.height, "center"), rows);
  return bandAround(layout, { first: Math.floor(first / CELL), end: Math.ceil(end / CELL) });
}
