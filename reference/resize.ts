// Bilinear resize in whole numbers, so that every backend can give the same bytes. Between the two passes a value has
// 8 bits before the point and 8 after it.
import { checkImage, type Image, type ImageInput } from "../core/image.ts";
import {
  planResize,
  type ResizeOptions,
  type ResizePlan,
  resizeSettings,
  resizeSteps,
  scaledResolution,
} from "../core/resize_plan.ts";
import { packTaps, type Taps, WEIGHT_BITS, weightOf } from "../core/resize_taps.ts";

/** The weighted mean of the source values under target pixel `i`, unrounded. */
function blend(taps: Taps, i: number, valueAt: (source: number) => number): number {
  let sum = 0;
  for (let tap = 0; tap < taps.span; tap++) sum += weightOf(taps, i, tap) * valueAt(taps.table[i] + tap);
  return sum / 2 ** WEIGHT_BITS;
}

/** Blends rows, then columns. */
export function applyTaps(image: Image, { columns, rows, weightByAlpha }: ResizePlan): Image {
  const { data, width, channels } = image;
  const alpha = channels - 1;
  const isWeighted = (channel: number): boolean => weightByAlpha && channel !== alpha;

  /** A value times its opacity, in 255ths. */
  function sample(x: number, y: number, channel: number): number {
    const pixel = (y * width + x) * channels;
    return data[pixel + channel] * (isWeighted(channel) ? data[pixel + alpha] : 255);
  }

  const target = new Uint8Array(columns.count * rows.count * channels);
  const touched = packTaps(columns).runs;
  const row = new Uint16Array(width * channels);
  const pixel = new Uint16Array(channels);
  for (let y = 0; y < rows.count; y++) {
    for (const { first, end } of touched) {
      for (let x = first; x < end; x++) {
        for (let c = 0; c < channels; c++) {
          row[x * channels + c] = Math.round((blend(rows, y, (at) => sample(x, at, c)) * 256) / 255);
        }
      }
    }
    for (let x = 0; x < columns.count; x++) {
      // Cutting off here changes nothing in the rounding that follows.
      for (let c = 0; c < channels; c++) pixel[c] = Math.floor(blend(columns, x, (at) => row[at * channels + c]));
      for (let c = 0; c < channels; c++) {
        const value = isWeighted(c) ? (255 * pixel[c]) / Math.max(pixel[alpha], 1) : pixel[c] / 256;
        target[(y * columns.count + x) * channels + c] = Math.round(value);
      }
    }
  }
  return { data: target, width: columns.count, height: rows.count, channels };
}

/** What `engine.resize` gives. */
export function resize(input: ImageInput, options: ResizeOptions): Image {
  const source = checkImage(input);
  const steps = resizeSteps(source, resizeSettings(source, options));
  if (steps.length === 0) return { ...source, data: source.data.slice() };
  const image = steps.reduce((from, step) => applyTaps(from, planResize(from, step)), source);
  return { ...image, ...scaledResolution(source, image) };
}
