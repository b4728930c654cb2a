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
  const rgba = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
    if (channels === 1) rgba[to] = rgba[to + 1] = rgba[to + 2] = data[from];
    else for (let c = 0; c < channels; c++) rgba[to + c] = data[from + c];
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
