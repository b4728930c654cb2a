import { asGray } from "../core/gray.ts";
import type { Image, ImageInput, Size } from "../core/image.ts";
import { backdrop, drawLine, type Line, lineThrough, type Pen, reduction, sideBySide } from "./canvas.ts";
import {
  cellsAlong,
  checkField,
  type EnhancementMaps,
  fieldOfEnhancement,
  hasRidges,
  NOISE_QUALITY,
  periodQuantiles,
  type RidgeField,
} from "./field.ts";

export interface Stroke extends Required<Pen> {
  readonly line: Line;
}

/** Strokes stand this many ridges apart, but never fewer pixels than can be told apart. */
const RIDGES_A_STROKE = 1.4;
const MIN_SPACING = 10;
/** The print is lightened to this, so that the strokes stand out. */
const BACKDROP_STRENGTH = 0.45;
const CRIMSON = [214, 30, 60] as const;

/** Short lines along the ridges for a picture of `size`, a `divisor`th of the print's. They fade out on noise. */
export function* directionStrokes(field: RidgeField, { width, height }: Size, divisor = 1): Generator<Stroke> {
  checkField(field);
  const [period] = periodQuantiles(field, [0.5]) ?? [0];
  const spacing = Math.max(Math.round((RIDGES_A_STROKE * period) / divisor), MIN_SPACING);
  const [columns, rows] = [cellsAlong(width, field.width), cellsAlong(height, field.height)];
  for (let y = spacing >> 1; y < height; y += spacing) {
    for (let x = spacing >> 1; x < width; x += spacing) {
      const cell = rows[y] * field.width + columns[x];
      const opacity = Math.min(field.quality[cell] / NOISE_QUALITY - 1, 1);
      if (!hasRidges(field, cell) || !(opacity > 0)) continue;
      const line = lineThrough(x, y, field.orientation[cell], 0.75 * spacing);
      yield { line, colour: CRIMSON, width: spacing / 7, opacity };
    }
  }
}

function drawDirections(gray: Image, field: RidgeField, divisor: number): Image {
  const picture = backdrop(gray, divisor, BACKDROP_STRENGTH);
  for (const stroke of directionStrokes(field, picture, divisor)) drawLine(picture, stroke.line, stroke);
  return picture;
}

/**
 * The ridge directions, drawn over a lightened copy of the print.
 *
 * @example
 * ```ts
 * import { createEngine } from "ridgekit";
 * import { directionPicture, fieldOfEstimate } from "ridgekit/pictures";
 * import { samplePrint } from "ridgekit/synthetic";
 *
 * const engine = await createEngine({ backend: "wasm" });
 * const { image } = samplePrint();
 * const picture = directionPicture(image, fieldOfEstimate(await engine.estimate(image, { stride: 4 })));
 * console.log(picture.channels); // 3
 * engine.dispose();
 * ```
 */
export function directionPicture(print: ImageInput, field: RidgeField): Image {
  const gray = asGray(print);
  return drawDirections(gray, field, reduction(gray));
}

/** Before, after and the ridge field, side by side. Past 26 megapixels each is reduced, so that the whole can be saved. */
export function comparePicture(before: ImageInput, enhancement: EnhancementMaps): Image {
  const field = fieldOfEnhancement(enhancement);
  const [original, enhanced] = [asGray(before), asGray(enhancement.image)];
  const divisor = reduction(original, 3);
  return sideBySide([
    backdrop(original, divisor),
    backdrop(enhanced, divisor),
    drawDirections(enhanced, field, divisor),
  ]);
}
