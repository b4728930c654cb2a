// The ridge field: all that the host works out between the analysis and the drawing.
import type { Size } from "../image.ts";
import type { Range } from "../resize_taps.ts";
import { EDGE_DEPTH, FADE_DEPTH } from "./constants.ts";
import { type Readings, smoothFlow } from "./flow.ts";
import { distanceTo, soften, STEP } from "./grid.ts";
import { segment } from "./segment.ts";

/** Grids of cells over the working image. */
export interface Field extends Size {
  /** Across the ridges, clockwise from +x, in half turns from 0 to 1. */
  readonly direction: Float32Array;
  /** In working pixels. */
  readonly period: Float32Array;
  /** From 0 to 1. */
  readonly quality: Float32Array;
  /** Over `EDGE_DEPTH` on a finger, rising inwards. 0 well away from one. */
  readonly depth: Uint8Array;
}

/** A cut ridge is a false minutia, so ridges fade out over this many cells inside the mask. */
const FADE_CELLS = 4;
/** A print with this many cells, weighted by their fade, has 63% of the score that its quality allows. */
const USABLE_CELLS = 400;

export function ridgeField(readings: Readings, { width, height }: Size): Field {
  const flow = smoothFlow(readings, width);
  const steps = distanceTo(segment(readings, flow, width), width, 0);
  const distance = new Float32Array(steps.length);
  for (let i = 0; i < steps.length; i++) distance[i] = Math.min(steps[i], 2 * FADE_CELLS * STEP) / STEP;
  soften(distance, width);

  const [direction, period] = [0, 1].map(() => new Float32Array(width * height));
  const depth = new Uint8Array(width * height);
  for (let i = 0; i < depth.length; i++) {
    const turns = Math.atan2(flow.sine[i], flow.cosine[i]) / (2 * Math.PI);
    direction[i] = turns < 0 ? turns + 1 : turns;
    period[i] = (2 * Math.PI) / flow.omega[i];
    // The mask's edge lies half a cell from the nearest cell outside it.
    if (distance[i] > 0) depth[i] = Math.min(EDGE_DEPTH + (FADE_DEPTH * (distance[i] - 0.5)) / FADE_CELLS, 255);
  }
  return { width, height, direction, period, quality: flow.clarity, depth };
}

/** How usable a print is, from 0 to 100: its mean quality, less for a small area. */
export function scoreOf({ quality, depth }: Field): number {
  let area = 0;
  let sum = 0;
  for (let i = 0; i < depth.length; i++) {
    if (depth[i] <= EDGE_DEPTH) continue;
    const fade = Math.min((depth[i] - EDGE_DEPTH) / FADE_DEPTH, 1);
    area += fade;
    sum += fade * quality[i];
  }
  return area && 100 * (sum / area) * (1 - Math.exp(-area / USABLE_CELLS));
}

/** Some rows of a field, sharing its grids. */
export function fieldRows(field: Field, { first, end }: Range): Field {
  const { width, direction, period, quality, depth } = field;
  const [from, to] = [first * width, end * width];
  return {
    width,
    height: end - first,
    direction: direction.subarray(from, to),
    period: period.subarray(from, to),
    quality: quality.subarray(from, to),
    depth: depth.subarray(from, to),
  };
}

/** The shorter way from one direction to another, in half turns. */
export function turn(from: number, to: number): number {
  const change = to - from;
  return change > 0.5 ? change - 1 : change < -0.5 ? change + 1 : change;
}
