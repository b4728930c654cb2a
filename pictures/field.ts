import { checkSize, type ImageInput, type Size } from "../core/image.ts";

/** The ridges of a print on a grid, row by row. The grid may be coarser than the print. */
export interface RidgeField extends Size {
  /** Along the ridges: radians in [0, pi), counter-clockwise from +x as seen on screen. */
  readonly orientation: Float32Array;
  /** In pixels of the print. 0 where there are no ridges. */
  readonly period: Float32Array;
  /** From 0 to 1. */
  readonly quality: Float32Array;
}

/** What the pictures need of the result of `estimate`. */
export interface EstimateMaps extends Size {
  readonly omegaX: Float32Array;
  readonly omegaY: Float32Array;
  readonly quality: Float32Array;
}

/** What the pictures need of the result of `enhance` with `maps: true`. */
export interface EnhancementMaps {
  readonly image: ImageInput;
  readonly maps?: Pick<RidgeField, "orientation" | "period" | "quality">;
}

/** Refuses a field whose maps do not have a value for each cell. */
export function checkField(field: RidgeField): void {
  checkSize(field, "field");
  for (const name of ["orientation", "period", "quality"] as const) {
    if (field[name]?.length === field.width * field.height) continue;
    const found = field[name]?.length ?? "none";
    throw new RangeError(`A ${field.width}x${field.height} field must have a ${name} for each cell, but has ${found}`);
  }
}

/** Whether a cell of the field has ridges to show. */
export function hasRidges({ period }: RidgeField, cell: number): boolean {
  return period[cell] > 0;
}

/** Turns the wave vectors that `estimate` finds into directions and periods. */
export function fieldOfEstimate({ width, height, omegaX, omegaY, quality }: EstimateMaps): RidgeField {
  const orientation = new Float32Array(width * height);
  const period = new Float32Array(width * height);
  for (let i = 0; i < period.length; i++) {
    const omega = Math.sqrt(omegaX[i] ** 2 + omegaY[i] ** 2);
    if (omega === 0) continue;
    period[i] = (2 * Math.PI) / omega;
    // Ridges lie across the wave vector, whose y points down. Single precision rounds pi up, out of range.
    const angle = Math.fround((Math.atan2(omegaX[i], omegaY[i]) + Math.PI) % Math.PI);
    orientation[i] = angle < Math.PI ? angle : 0;
  }
  return { width, height, orientation, period, quality };
}

/** The field of an enhancement that was made with `maps: true`. It shares the maps. */
export function fieldOfEnhancement({ image, maps }: EnhancementMaps): RidgeField {
  if (maps === undefined) throw new TypeError("The enhancement has no maps; call enhance with { maps: true }");
  return { width: image.width, height: image.height, ...maps };
}

/** For each of `pixels` along one side of a picture, the one of `cells` that its centre lies in. */
export function cellsAlong(pixels: number, cells: number): Uint32Array {
  return Uint32Array.from({ length: pixels }, (_, i) => Math.floor(((i + 0.5) * cells) / pixels));
}

/** Enough cells to judge a range by, however large the field is. */
const SAMPLES = 20_000;
/** White noise stays below this quality. */
export const NOISE_QUALITY = 0.15;

/** The periods below which each of `shares` of the field's clear ridges lie, or `undefined` if it has none. */
export function periodQuantiles(field: RidgeField, shares: readonly number[]): number[] | undefined {
  const periods: number[] = [];
  const cells = field.period.length;
  const step = Math.max(1, cells / SAMPLES);
  for (let at = 0; at < cells; at += step) {
    const cell = Math.floor(at);
    if (hasRidges(field, cell) && field.quality[cell] > 2 * NOISE_QUALITY) periods.push(field.period[cell]);
  }
  periods.sort((a, b) => a - b);
  return periods.length === 0 ? undefined : shares.map((share) => periods[Math.round(share * (periods.length - 1))]);
}
