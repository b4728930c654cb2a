// Segmentation: which cells are on a finger. Lengths are in cells, which are about a ridge period wide.
import { CELL } from "./constants.ts";
import type { Flow, Readings } from "./flow.ts";
import { distanceTo, erode, FAR, limitSlope, soften, STEP } from "./grid.ts";
import { keepFingers, regionsOf } from "./regions.ts";

/** In grays. Less detail than this is the grain of paper or of a sensor. */
const MIN_AMPLITUDE = 1;
/** Contrast is amplitude over brightness, so that shadowed and wet ridges count. This keeps black from counting. */
const BRIGHTNESS_FLOOR = 64;
/** White noise has less clarity than this. */
const MIN_CLARITY = 0.2;
/** Blurred noise has more, but little support. So has a delta, where directions cancel, but its ridges are clearer still. */
const MIN_SUPPORT = 0.25;
const UNSUPPORTED_CLARITY = 0.45;
/** Ridges with less than this share of the contrast of the strongest ones near by are residue on the platen. */
const MIN_SHARE = 0.2;
/** Strong ridges count half as much at this distance, so that a faint finger survives beside a dark one. */
const HALVING_DISTANCE = 24;
/** A hole smaller than this is a core, a scar or a wet patch. */
const MAX_HOLE = 100;
/** Frames, ruled lines and pen strokes have no cell this far from their edge. */
const MIN_DEPTH = 3.5;
/** Cells this near the image's edge are never deep, or a frame along that edge would be. */
const MARGIN = 2;

/** A contrast as the distance over which a contrast of 1 would fall to it. */
function faintnessOf(contrast: number): number {
  return ((-HALVING_DISTANCE * STEP) / Math.LN2) * Math.log(contrast);
}

/** The cells that have enough contrast and clarity, by a vote among neighbours. */
function candidates({ sums }: Readings, { clarity, support }: Flow, width: number): Uint8Array {
  const count = clarity.length;
  const contrast = new Float32Array(count);
  for (let i = 0; i < count; i++) contrast[i] = sums[2 * i] / (sums[2 * i + 1] + BRIGHTNESS_FLOOR * CELL * CELL);

  // Erosion keeps lines and edges from setting the standard.
  const standard = erode(contrast, width);
  for (let i = 0; i < count; i++) if (clarity[i] < MIN_CLARITY) standard[i] = 0;
  soften(standard, width);
  const faintest = new Int32Array(count);
  for (let i = 0; i < count; i++) faintest[i] = standard[i] > 0 ? faintnessOf(MIN_SHARE * standard[i]) : FAR;
  limitSlope(faintest, width);

  const votes = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const isClear = clarity[i] >= (support[i] >= MIN_SUPPORT ? MIN_CLARITY : UNSUPPORTED_CLARITY);
    const isRidged = isClear && sums[2 * i] > MIN_AMPLITUDE * CELL * CELL;
    if (isRidged && faintnessOf(contrast[i]) < faintest[i]) votes[i] = 1;
  }
  soften(votes, width);
  const mask = new Uint8Array(count);
  for (let i = 0; i < count; i++) mask[i] = votes[i] > 0.5 ? 1 : 0;
  return mask;
}

/** 1 for each cell on a finger, and 0 for the others. */
export function segment(readings: Readings, flow: Flow, width: number): Uint8Array {
  const mask = candidates(readings, flow, width);
  for (const { cells, touchesEdge } of regionsOf(mask, width, 0)) {
    if (!touchesEdge && cells.length < MAX_HOLE) for (const i of cells) mask[i] = 1;
  }

  // An opening: shrink, which parts fingers from what touches them; keep the fingers; grow those back.
  const depth = distanceTo(mask, width, 0);
  const inner = new Uint8Array(mask.length);
  for (let row = MARGIN * width; row < mask.length - MARGIN * width; row += width) {
    for (let i = row + MARGIN; i < row + width - MARGIN; i++) inner[i] = depth[i] > MIN_DEPTH * STEP ? 1 : 0;
  }
  keepFingers(inner, flow, width);
  const reach = distanceTo(inner, width, 1);
  for (let i = 0; i < mask.length; i++) if (reach[i] > (MIN_DEPTH + 0.5) * STEP) mask[i] = 0;
  return mask;
}
