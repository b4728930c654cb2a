import { type Image, MAX_PIXELS, MAX_SIDE, type Size } from "../core/image.ts";

export type Colour = readonly [red: number, green: number, blue: number];

/** A line from (x0, y0) to (x1, y1), with (0, 0) at the centre of the top left pixel. */
export type Line = readonly [x0: number, y0: number, x1: number, y1: number];

export interface Pen {
  readonly colour: Colour;
  readonly width: number;
  /** From 0 to 1. Default 1. */
  readonly opacity?: number;
}

/** Pixels between panels. */
const GAP = 8;
/** The share of the image limits that panels may take. The rest is for legends and gaps. */
const PANEL_SHARE = 0.8;

/** An RGB image of one gray level. */
export function blank({ width, height }: Size, gray = 255): Image {
  return { data: new Uint8Array(3 * width * height).fill(gray), width, height, channels: 3 };
}

/** The least whole divisor of `size` that keeps a row of `panels` within the limits of an image, so that it can be saved. */
export function reduction({ width, height }: Size, panels = 1): number {
  const bySide = Math.max(panels * width, height) / (PANEL_SHARE * MAX_SIDE);
  return Math.ceil(Math.max(bySide, Math.sqrt((panels * width * height) / (PANEL_SHARE * MAX_PIXELS))));
}

/** A gray image as RGB, averaged over squares of `divisor` pixels, with its ink lightened to `strength`. */
export function backdrop(gray: Image, divisor: number, strength = 1): Image {
  const { data, width, height } = gray;
  const picture = blank({ width: Math.ceil(width / divisor), height: Math.ceil(height / divisor) });
  for (let top = 0, at = 0; top < height; top += divisor) {
    const bottom = Math.min(top + divisor, height);
    for (let left = 0; left < width; left += divisor, at += 3) {
      const right = Math.min(left + divisor, width);
      let sum = 0;
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sum += data[y * width + x];
      const ink = 255 - sum / ((bottom - top) * (right - left));
      picture.data[at] = picture.data[at + 1] = picture.data[at + 2] = 255.5 - strength * ink;
    }
  }
  return picture;
}

/** Copies an RGB image into another, with its top left corner at (`left`, `top`). */
export function paste(picture: Image, { data, width, height }: Image, left: number, top: number): void {
  for (let y = 0; y < height; y++) {
    picture.data.set(data.subarray(3 * y * width, 3 * (y + 1) * width), 3 * ((top + y) * picture.width + left));
  }
}

/** RGB images from left to right, on white. */
export function sideBySide(panels: readonly Image[]): Image {
  const picture = blank({
    width: panels.reduce((sum, { width }) => sum + width + GAP, -GAP),
    height: Math.max(...panels.map(({ height }) => height)),
  });
  let left = 0;
  for (const panel of panels) {
    paste(picture, panel, left, 0);
    left += panel.width + GAP;
  }
  return picture;
}

/** Draws a short smooth line with round ends. The cost is that of its bounding box. */
export function drawLine({ data, width, height }: Image, [x0, y0, x1, y1]: Line, pen: Pen): void {
  const { colour, opacity = 1 } = pen;
  const reach = (pen.width + 1) / 2;
  const [dx, dy] = [x1 - x0, y1 - y0];
  const inverseSquare = 1 / (dx * dx + dy * dy || 1);
  const left = Math.max(Math.ceil(Math.min(x0, x1) - reach), 0);
  const right = Math.min(Math.max(x0, x1) + reach, width - 1);
  const bottom = Math.min(Math.max(y0, y1) + reach, height - 1);
  for (let y = Math.max(Math.ceil(Math.min(y0, y1) - reach), 0); y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const along = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) * inverseSquare, 0), 1);
      const distance = Math.sqrt((x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2);
      const cover = opacity * Math.min(reach - distance, 1);
      if (!(cover > 0)) continue;
      const at = 3 * (y * width + x);
      for (let c = 0; c < 3; c++) data[at + c] += cover * (colour[c] - data[at + c]) + 0.5;
    }
  }
}

/** The line of `length` through (x, y) at `angle`, counter-clockwise as seen on screen. */
export function lineThrough(x: number, y: number, angle: number, length: number): Line {
  const [dx, dy] = [(length / 2) * Math.cos(angle), (length / 2) * Math.sin(angle)];
  return [x - dx, y + dy, x + dx, y - dy];
}
