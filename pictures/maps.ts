import type { Image, Size } from "../core/image.ts";
import { type ColourMap, mapPicture } from "./colour_map.ts";
import { checkField, hasRidges, periodQuantiles, type RidgeField } from "./field.ts";

/** The periods of a field, over a range of whole pixels that holds nine tenths of its clear ridges. */
export function periodMap(field: RidgeField): ColourMap {
  checkField(field);
  const [short, long] = periodQuantiles(field, [0.05, 0.95]) ?? [4, 16];
  const low = Math.floor(short);
  const valueAt = (cell: number): number => (hasRidges(field, cell) ? field.period[cell] : NaN);
  return {
    width: field.width,
    height: field.height,
    low,
    high: Math.max(Math.ceil(long), low + 1),
    unit: "px",
    valueAt,
  };
}

/** The qualities of a field, from 0 to 1. */
export function qualityMap(field: RidgeField): ColourMap {
  checkField(field);
  const valueAt = (cell: number): number => (hasRidges(field, cell) ? field.quality[cell] : NaN);
  return { width: field.width, height: field.height, low: 0, high: 1, valueAt };
}

/** The ridge period in colour above a legend, white where there are no ridges. Give the print as `size` to match it. */
export function periodPicture(field: RidgeField, size: Size = field): Image {
  return mapPicture(periodMap(field), size);
}

/** The quality in colour above a legend, white where there are no ridges. Give the print as `size` to match it. */
export function qualityPicture(field: RidgeField, size: Size = field): Image {
  return mapPicture(qualityMap(field), size);
}
