import { GRADIENTS } from "./hog_constants.ts";

const MAX_GRADIENT = (GRADIENTS - 1) / 2;
/** tan(45 degrees) is not quite 1 in float64, and diagonal gradients lie right on that edge. */
const EDGE_SLACK = 1e-10;
/** A table takes 128 KiB. */
const MAX_CACHED_TABLES = 8;

const tables = new Map<number, Uint8Array>();

/** The bin of every gradient, at |down * GRADIENTS + right|. With it no kernel needs an `atan2`, which GPUs get wrong. */
export function binTable(orientations: number): Uint8Array {
  const known = tables.get(orientations);
  if (known) return known;
  const table = new Uint8Array(MAX_GRADIENT * GRADIENTS + MAX_GRADIENT + 1);
  for (let down = 1; down <= MAX_GRADIENT; down++) {
    const centre = down * GRADIENTS;
    // The angle falls from left to right, so each bin is a run that ends at its lower edge.
    for (let bin = orientations - 1, from = -MAX_GRADIENT; bin > 0; bin--) {
      const edge = Math.floor(down / Math.tan((bin * Math.PI) / orientations) + EDGE_SLACK);
      const end = Math.max(from, Math.min(edge, MAX_GRADIENT) + 1);
      table.fill(bin, centre + from, centre + end);
      from = end;
    }
  }
  if (tables.size === MAX_CACHED_TABLES) tables.clear();
  tables.set(orientations, table);
  return table;
}
