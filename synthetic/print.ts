import { checkSize, type Image, type Size } from "../core/image.ts";
import { seededRandom } from "../core/random.ts";
import { randomFinger } from "./finger.ts";
import type { Point, Singularity } from "./flow.ts";
import type { Minutia } from "./minutiae.ts";
import { type PrintOptions, printSettings, type PrintSettings } from "./options.ts";
import { ease, length } from "./texture.ts";

/** What a print was drawn from. Places are in pixels, with (0, 0) at the centre of the top left pixel. */
export interface Truth {
  /** Along the ridges: radians in [0, pi), counter-clockwise from +x as seen on screen. 0 outside the mask. */
  readonly orientation: Float32Array;
  /** In pixels. 0 outside the mask. */
  readonly period: Float32Array;
  /** 255 on the finger and 0 off it. */
  readonly mask: Image;
  /** Ridges also end at cores and fork at deltas; those places are only in `singularities`. */
  readonly minutiae: readonly Minutia[];
  readonly singularities: readonly Singularity[];
}

export interface SyntheticPrint {
  readonly image: Image;
  readonly truth: Truth;
}

const PAPER = 245;
const INK = 25;
/** Ridges 9 pixels apart are usual at 500 pixels an inch. */
const RIDGES_AN_INCH = 500 / 9;
/** The side of the squares, in pixels, that share one list of nearby minutiae. */
const TILE = 32;

/** Paper with no finger on it. */
export function blankPrint({ width, height }: Size, dpi: number): SyntheticPrint {
  const plane = (value: number): Image => ({
    data: new Uint8Array(width * height).fill(value),
    width,
    height,
    channels: 1,
  });
  const [orientation, period] = [new Float32Array(width * height), new Float32Array(width * height)];
  return {
    image: { ...plane(PAPER), dpi },
    truth: { orientation, period, mask: plane(0), minutiae: [], singularities: [] },
  };
}

/** Adds the faults of the scanner, in place. */
export function scan(
  { data, width, height }: Image,
  settings: Pick<PrintSettings, "seed" | "noise" | "unevenLight">,
): void {
  const random = seededRandom(settings.seed + 0x5ca9);
  const bearing = 2 * Math.PI * random();
  const [cos, sin] = [Math.cos(bearing) / width, Math.sin(bearing) / height];
  const grain = 70 * settings.noise;
  const clamped = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      const shadow = 0.6 * settings.unevenLight * ease(0.45 + 0.8 * ((x - width / 2) * cos + (y - height / 2) * sin));
      clamped[i] = (1 - shadow) * data[i] + grain * (random() - random());
    }
  }
}

/** The change in the ridge count over a pixel. Whole jumps do not show, and at a fold the steeper side is the true one. */
function slopeAt(counts: Float64Array, at: number, step: number): number {
  let before = counts[at] - counts[at - step];
  let after = counts[at + step] - counts[at];
  before -= Math.round(before);
  after -= Math.round(after);
  return Math.abs(before) > Math.abs(after) ? before : after;
}

/** Draws the finger on clean paper. */
export function press(settings: PrintSettings): SyntheticPrint {
  const width = Math.round(settings.width * settings.scale);
  const height = Math.round(settings.height * settings.scale);
  checkSize({ width, height }, "scaled print");
  const period = settings.period * settings.scale;
  const [cos, sin] = [Math.cos(settings.angle), Math.sin(settings.angle)];
  const [centreX, centreY] = [(width - 1) / 2, (height - 1) / 2];
  const fingerX = (x: number, y: number): number => ((x - centreX) * cos - (y - centreY) * sin) / period;
  const fingerY = (x: number, y: number): number => ((x - centreX) * sin + (y - centreY) * cos) / period;
  const toPixels = <T extends Point>(point: T): T => ({
    ...point,
    x: centreX + period * (point.x * cos + point.y * sin),
    y: centreY + period * (point.y * cos - point.x * sin),
  });
  const finger = randomFinger(
    settings,
    ({ x, y }, margin) =>
      Math.abs(x * cos + y * sin) + margin < settings.width / settings.period / 2 &&
      Math.abs(y * cos - x * sin) + margin < settings.height / settings.period / 2,
  );

  const { image, truth } = blankPrint({ width, height }, Math.round(RIDGES_AN_INCH * period));
  // A tile's counts have a border of one pixel, for the slopes.
  const pitch = TILE + 2;
  const counts = new Float64Array(pitch * pitch);
  const drawTile = (left: number, top: number): void => {
    const middle = { x: fingerX(left + TILE / 2, top + TILE / 2), y: fingerY(left + TILE / 2, top + TILE / 2) };
    const corner = pitch / Math.SQRT2 / period + 1;
    if (finger.depth(middle.x, middle.y) < -2 * corner) return;
    const count = finger.countNear(({ x, y }, distance) => length(x - middle.x, y - middle.y) < distance + corner);
    for (let y = top - 1, at = 0; y <= top + TILE; y++) {
      for (let x = left - 1; x <= left + TILE; x++) counts[at++] = count(fingerX(x, y), fingerY(x, y));
    }
    for (let y = top; y < Math.min(top + TILE, height); y++) {
      for (let x = left; x < Math.min(left + TILE, width); x++) {
        const u = fingerX(x, y);
        const v = fingerY(x, y);
        const depth = finger.depth(u, v);
        if (depth <= 0) continue;
        const at = (y - top + 1) * pitch + x - left + 1;
        const i = y * width + x;
        const slopeX = slopeAt(counts, at, 1);
        const slopeY = slopeAt(counts, at, pitch);
        image.data[i] = Math.round(PAPER - (PAPER - INK) * finger.ink(u, v, counts[at], depth));
        truth.mask.data[i] = 255;
        truth.orientation[i] = orientationOf(slopeX, slopeY);
        // At a minutia or a delta itself the slope means nothing.
        truth.period[i] = Math.min(Math.max(1 / length(slopeX, slopeY), period / 2), 2 * period);
      }
    }
  };
  for (let top = 0; top < height; top += TILE) for (let left = 0; left < width; left += TILE) drawTile(left, top);
  return {
    image,
    truth: { ...truth, minutiae: finger.minutiae.map(toPixels), singularities: finger.singularities.map(toPixels) },
  };
}

/** The direction along ridges whose count rises along (x, y), y pointing down. Below pi even in single precision. */
function orientationOf(x: number, y: number): number {
  const angle = Math.atan2(x, y);
  const folded = Math.fround(angle < 0 ? angle + Math.PI : angle);
  return folded < Math.PI ? folded : 0;
}

/**
 * Draws a fingerprint, with the truth about its ridges. The same options give the same print.
 *
 * @example
 * ```ts
 * import { syntheticPrint } from "ridgekit/synthetic";
 *
 * const { image, truth } = syntheticPrint({ seed: 7, pattern: "whorl", dry: 0.5, scars: 1 });
 * console.log(image.width, truth.singularities.length); // 320 3
 * ```
 */
export function syntheticPrint(options: PrintOptions = {}): SyntheticPrint {
  const settings = printSettings(options);
  const print = press(settings);
  scan(print.image, settings);
  return print;
}
