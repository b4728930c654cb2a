// Histograms of oriented gradients (Dalal and Triggs), with the choices that scikit-image's `hog` makes.
import type { Hog } from "../core/hog.ts";
import { HOG_CLIP, HOG_EPSILON } from "../core/hog_constants.ts";
import {
  hogLength,
  type HogNorm,
  type HogOptions,
  type HogPlan,
  hogSettings,
  hogShape,
  planHog,
} from "../core/hog_plan.ts";
import { checkImage, type Image, type ImageInput } from "../core/image.ts";
import { resize } from "./resize.ts";

/** The differences of a pixel's neighbours, in the first of the channels where they are greatest. */
function gradientAt({ data, width, height, channels }: Image, x: number, y: number): [number, number] {
  const pitch = width * channels;
  let [right, down] = [0, 0];
  for (let channel = 0, at = y * pitch + x * channels; channel < channels; channel++, at++) {
    const dx = x > 0 && x < width - 1 ? data[at + channels] - data[at - channels] : 0;
    const dy = y > 0 && y < height - 1 ? data[at + pitch] - data[at - pitch] : 0;
    if (dx * dx + dy * dy > right * right + down * down) [right, down] = [dx, dy];
  }
  return [right, down];
}

/** Whole gradients lie on a bin's edge only at multiples of 45 degrees. This keeps float64 from missing those. */
const EDGE_SLACK = 1e-12;

/** Bin i holds the angles from i * 180 / orientations degrees up to the next. Opposite gradients share a bin. */
export function binOf(right: number, down: number, orientations: number): number {
  const halfTurns = Math.atan2(down, right) / Math.PI + 1;
  return Math.floor(halfTurns * orientations + EDGE_SLACK) % orientations;
}

/** The magnitudes in each bin of a cell, over the cell's area. */
function histogramOf(image: Image, { cellSize, orientations, top }: HogPlan, column: number, row: number): number[] {
  const histogram = new Array<number>(orientations).fill(0);
  for (let y = 0; y < cellSize; y++) {
    for (let x = 0; x < cellSize; x++) {
      const [right, down] = gradientAt(image, column * cellSize + x, top + row * cellSize + y);
      histogram[binOf(right, down, orientations)] += Math.sqrt(right * right + down * down) / cellSize ** 2;
    }
  }
  return histogram;
}

function byL1(block: number[]): number[] {
  const length = block.reduce((sum, value) => sum + value, HOG_EPSILON);
  return block.map((value) => value / length);
}

function byL2(block: number[]): number[] {
  const length = Math.sqrt(block.reduce((sum, value) => sum + value * value, HOG_EPSILON ** 2));
  return block.map((value) => value / length);
}

const NORMALISE: Record<HogNorm, (block: number[]) => number[]> = {
  L1: byL1,
  "L1-sqrt": (block) => byL1(block).map(Math.sqrt),
  L2: byL2,
  "L2-Hys": (block) => byL2(byL2(block).map((value) => Math.min(value, HOG_CLIP))),
};

/** The histogram of each cell, by row and column. */
export function hogCells(image: Image, plan: HogPlan): number[][][] {
  return Array.from({ length: plan.rows }, (_, row) =>
    Array.from({ length: plan.columns }, (_, column) => histogramOf(image, plan, column, row)),
  );
}

/** The normalised blocks, which step by one cell. */
export function hogBlocks(image: Image, plan: HogPlan): Float32Array {
  const { columns, rows, blockSize, norm } = plan;
  const cells = hogCells(image, plan);
  const data = new Float32Array(hogLength(plan));
  for (let row = 0, at = 0; row + blockSize <= rows; row++) {
    for (let column = 0; column + blockSize <= columns; column++) {
      const block = cells.slice(row, row + blockSize).flatMap((line) => line.slice(column, column + blockSize).flat());
      data.set(NORMALISE[norm](block), at);
      at += block.length;
    }
  }
  return data;
}

/** What `engine.hog` gives. */
export function hog(input: ImageInput, options: HogOptions = {}): Hog {
  const settings = hogSettings(options);
  const image = options.size ? resize(input, options.size) : checkImage(input);
  const plan = planHog(image, settings);
  return { data: hogBlocks(image, plan), shape: hogShape(plan) };
}
