import type { Image } from "../browser.ts";

/** The element of index.html that has this id. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Sets an element's text. Nothing on the page is ever set as markup. */
export function write(id: string, text: string): void {
  byId(id).textContent = text;
}

/** Clears a canvas and gives it a size in pixels. */
export function freshCanvas(id: string, width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(byId<HTMLCanvasElement>(id), { width, height }).getContext("2d")!;
}

/** A gray, RGB or RGBA image as a canvas takes it. */
export function toImageData({ data, width, height, channels }: Image): ImageData {
  if (channels === 4) return new ImageData(new Uint8ClampedArray(data), width, height);
  const rgba = new Uint8ClampedArray(4 * width * height);
  const [green, blue] = channels === 1 ? [0, 0] : [1, 2];
  for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
    rgba[to] = data[from];
    rgba[to + 1] = data[from + green];
    rgba[to + 2] = data[from + blue];
    rgba[to + 3] = 255;
  }
  return new ImageData(rgba, width, height);
}

export function cssColour(colour: readonly number[]): string {
  return `rgb(${colour.join(" ")})`;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

export function milliseconds(time: number): string {
  return time < 1000 ? `${Number(time.toPrecision(time < 100 ? 2 : 3))} ms` : `${(time / 1000).toFixed(1)} s`;
}
