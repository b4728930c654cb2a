// Draws everything that the viewer stacks. This runs in the worker, so the page only has to place the bitmaps.
import type { Enhancement, Image, Size } from "../browser.ts";
import { backdrop } from "../pictures/canvas.ts";
import {
  directionStrokes,
  fieldOfEnhancement,
  paintMap,
  periodMap,
  qualityMap,
  type RidgeField,
} from "../pictures/mod.ts";
import { cssColour, toImageData } from "./dom.ts";

/** Pictures by the id of the canvas that shows each. */
export type Bitmaps = Record<string, ImageBitmap>;

/** What is shown at once. */
export interface Pair {
  readonly bitmaps: Bitmaps;
  /** A pixel on the ridges, to look at first. */
  readonly clearPlace: readonly [number, number];
}

/** What can be switched on. It takes longer to draw than the print takes to enhance, so it follows. */
export interface Overlays {
  readonly bitmaps: Bitmaps;
  readonly periodRange: readonly [number, number];
}

/** Larger prints are reduced for the screen: phones refuse canvases of more than 16 megapixels. */
const MAX_SIDE = 3000;
/** Strokes are drawn about this large, so that they stay sharp where the print is enlarged. */
const STROKE_SIDE = 1800;
/** A veil over all that is not finger, as RGBA. */
const VEIL = [24, 30, 38, 165];

function drawStrokes(field: RidgeField, size: Size, divisor: number): ImageBitmap {
  const zoom = Math.round(STROKE_SIDE / Math.max(size.width, size.height)) || 1;
  const canvas = new OffscreenCanvas(zoom * size.width, zoom * size.height);
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  pen.setTransform(zoom, 0, 0, zoom, zoom / 2, zoom / 2);
  pen.lineCap = "round";
  for (const { line, colour, width, opacity } of directionStrokes(field, size, divisor)) {
    pen.globalAlpha = opacity;
    pen.beginPath();
    pen.moveTo(line[0], line[1]);
    pen.lineTo(line[2], line[3]);
    // A white rim keeps the stroke clear on dark ridges.
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 1.7 * width }).stroke();
    Object.assign(pen, { strokeStyle: cssColour(colour), lineWidth: width }).stroke();
  }
  return canvas.transferToImageBitmap();
}

function veil(mask: Image): Image {
  const [colour] = new Uint32Array(Uint8Array.from(VEIL).buffer);
  const pixels = new Uint32Array(mask.width * mask.height);
  for (let i = 0; i < pixels.length; i++) if (mask.data[mask.channels * i] < 128) pixels[i] = colour;
  return { ...mask, data: new Uint8Array(pixels.buffer), channels: 4 };
}

/** The masked pixel of a coarse grid that is nearest to a spot left of the slider, on the side of the original. */
function clearPlace({ data, width, height }: Image): [number, number] {
  const [spotX, spotY] = [Math.round(0.35 * width), Math.round(0.35 * height)];
  const step = Math.ceil(Math.max(width, height) / 24);
  const isInside = (x: number, y: number): boolean => data[y * width + x] === 255;
  let [best, least]: [[number, number], number] = [[spotX, spotY], Infinity];
  for (let y = step; y < height - step; y += step) {
    for (let x = step; x < width - step; x += step) {
      const distance = Math.hypot(x - spotX, y - spotY);
      const isDeep = isInside(x - step, y) && isInside(x + step, y) && isInside(x, y - step) && isInside(x, y + step);
      if (isDeep && distance < least) [best, least] = [[x, y], distance];
    }
  }
  return best;
}

function divisorOf({ width, height }: Size): number {
  return Math.ceil(Math.max(width, height) / MAX_SIDE);
}

function reduced(image: Image): Image {
  return divisorOf(image) > 1 ? backdrop(image, divisorOf(image)) : image;
}

function bitmap(image: Image): Promise<ImageBitmap> {
  return createImageBitmap(toImageData(image));
}

export async function drawPair(print: Image, { image, mask }: Enhancement): Promise<Pair> {
  const bitmaps = { before: await bitmap(reduced(print)), after: await bitmap(reduced(image)) };
  return { bitmaps, clearPlace: clearPlace(mask) };
}

export async function drawOverlays(result: Enhancement): Promise<Overlays> {
  const mask = reduced(result.mask);
  const field = fieldOfEnhancement(result);
  const periods = periodMap(field);
  return {
    periodRange: [periods.low, periods.high],
    bitmaps: {
      direction: drawStrokes(field, mask, divisorOf(result.mask)),
      period: await bitmap(paintMap(periods, mask, 4)),
      quality: await bitmap(paintMap(qualityMap(field), mask, 4)),
      mask: await bitmap(veil(mask)),
    },
  };
}
