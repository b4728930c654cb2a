import type { Image, Size } from "../api.ts";

/** An image of any size, filled with prints laid side by side. */
export function mosaic(prints: readonly Image[], { width, height }: Size): Image {
  const data = new Uint8Array(width * height);
  for (let top = 0, next = 0; top < height;) {
    let rows = height - top;
    for (let left = 0; left < width;) {
      const print = prints[next++ % prints.length];
      const columns = Math.min(print.width, width - left);
      rows = Math.min(rows, print.height);
      for (let y = 0; y < rows; y++)
        data.set(print.data.subarray(y * print.width, y * print.width + columns), (top + y) * width + left);
      left += columns;
    }
    top += rows;
  }
  return { data, width, height, channels: 1 };
}
