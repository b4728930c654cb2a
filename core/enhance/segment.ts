// Segmentation: which cells are on a finger. Lengths are in cells, which are about a ridge period wide.
import { CELL } from "./constants.ts";
import type { Flow, Readings } from "./flow.ts";
import { distanceTo, erode, forEachRegion, limitSlope, soften } from "./grid.ts";

/** In grays. Less detail than this is the grain of paper or of a sensor. */
const MIN_AMPLITUDE = 1.5;
/** Contrast is amplitude over brightness, so that shadowed and wet ridges count. This keeps black from counting. */
const BRIGHTNESS_FLOOR = 64;
/** White noise has less clarity than this. */
const MIN_CLARITY = 0.2;
/** Ridges with less than this share of the contrast of the strongest ones near by are residue on the platen. */
const MIN_SHARE = 0.3;
/** Strong ridges count half as much at this distance, so that a faint finger survives beside a dark one. */
const HALVING_DISTANCE = 24;
/** A hole smaller than this is a core, a scar or a wet patch. */
const MAX_HOLE = 100;
/** Frames, ruled lines and pen strokes have no cell this far from their edge. */
const MIN_DEPTH = 3.5;
/** Cells this near the image's edge are never deep, or a frame along that edge would be. */
const MARGIN = 2;
/** A finger has at least this many cells with this much support. Blurred noise does not. */
const MIN_SEEDS = 6;
const SEED_SUPPORT = 0.42;
/**
 * The mean cosine of four times the direction. Past this, a region is level or upright throughout, within about four
 * degrees: lines of text or rulings. No finger is, but a test pattern may be, and its wave is purer than theirs.
 */
const MAX_UPRIGHTNESS = 0.96;
const PURE_CLARITY = 0.86;

/** The cells that have enough contrast and clarity, by a vote among neighbours. */
function candidates({ sums }: Readings, { clarity }: Flow, width: number): Uint8Array {
  const count = clarity.length;
  const contrast = new Float32Array(count);
  for (let i = 0; i < count; i++) contrast[i] = sums[2 * i] / (sums[2 * i + 1] + BRIGHTNESS_FLOOR * CELL * CELL);

  // Erosion keeps lines and edges from setting the standard. In logarithms, halving with distance is a slope.
  const standard = erode(contrast, width);
  for (let i = 0; i < count; i++) if (clarity[i] < MIN_CLARITY) standard[i] = 0;
  soften(standard, width);
  for (let i = 0; i < count; i++) standard[i] = standard[i] > 0 ? -Math.log(MIN_SHARE * standard[i]) : Infinity;
  limitSlope(standard, width, Math.LN2 / HALVING_DISTANCE);

  const votes = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const isRidged = clarity[i] >= MIN_CLARITY && sums[2 * i] > MIN_AMPLITUDE * CELL * CELL;
    if (isRidged && -Math.log(contrast[i]) < standard[i]) votes[i] = 1;
  }
  soften(votes, width);
  const mask = new Uint8Array(count);
  for (let i = 0; i < count; i++) mask[i] = votes[i] > 0.5 ? 1 : 0;
  return mask;
}

function isFinger(cells: Int32Array, { cosine, sine, clarity, support }: Flow): boolean {
  let [seeds, uprightness, claritySum] = [0, 0, 0];
  for (let k = 0; k < cells.length; k++) {
    const i = cells[k];
    if (support[i] > SEED_SUPPORT) seeds++;
    uprightness += (cosine[i] ** 2 - sine[i] ** 2) / (cosine[i] ** 2 + sine[i] ** 2);
    claritySum += clarity[i];
  }
  const isPrinted = uprightness > MAX_UPRIGHTNESS * cells.length && claritySum < PURE_CLARITY * cells.length;
  return seeds >= MIN_SEEDS && !isPrinted;
}

function fill(flags: Uint8Array, cells: Int32Array, value: number): void {
  for (let i = 0; i < cells.length; i++) flags[cells[i]] = value;
}

/** 1 for each cell on a finger, and 0 for the others. */
export function segment(readings: Readings, flow: Flow, width: number): Uint8Array {
  const mask = candidates(readings, flow, width);
  forEachRegion(mask, width, 0, (cells, touchesEdge) => {
    if (!touchesEdge && cells.length < MAX_HOLE) fill(mask, cells, 1);
  });

  // An opening: shrink, which parts fingers from what touches them; keep the fingers; grow those back.
  const depth = distanceTo(mask, width, 0);
  const inner = new Uint8Array(mask.length);
  for (let row = MARGIN * width; row < mask.length - MARGIN * width; row += width) {
    for (let i = row + MARGIN; i < row + width - MARGIN; i++) inner[i] = depth[i] > MIN_DEPTH ? 1 : 0;
  }
  forEachRegion(inner, width, 1, (cells) => {
    if (!isFinger(cells, flow)) fill(inner, cells, 0);
  });
  const reach = distanceTo(inner, width, 1);
  for (let i = 0; i < mask.length; i++) if (reach[i] > MIN_DEPTH + 0.5) mask[i] = 0;
  return mask;
}
