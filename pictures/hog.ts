import { checkInteger } from "../core/check.ts";
import type { Image } from "../core/image.ts";
import { blank, drawLine, lineThrough, reduction } from "./canvas.ts";

/** What the picture needs of the result of `hog`. */
export interface HogBlocks {
  readonly data: ArrayLike<number>;
  /** Block rows, block columns, cell rows and cell columns in a block, bins. */
  readonly shape: readonly number[];
}

/** Each cell's histogram, as the mean over the blocks that hold the cell. */
function cellHistograms({ data, shape }: HogBlocks, columns: number, rows: number): Float32Array {
  const [blockRows, blockColumns, blockHeight, blockWidth, bins] = shape;
  const sums = new Float32Array(rows * columns * bins);
  const counts = new Uint32Array(rows * columns);
  for (let block = 0, at = 0; block < blockRows * blockColumns; block++) {
    const corner = Math.floor(block / blockColumns) * columns + (block % blockColumns);
    for (let inside = 0; inside < blockHeight * blockWidth; inside++) {
      const cell = corner + Math.floor(inside / blockWidth) * columns + (inside % blockWidth);
      counts[cell]++;
      for (let bin = 0; bin < bins; bin++) sums[cell * bins + bin] += data[at++];
    }
  }
  for (let i = 0; i < sums.length; i++) sums[i] /= counts[Math.floor(i / bins)];
  return sums;
}

/** A star in each cell, `cellSize` pixels wide: for each bin a line along its edges, brighter where the bin is fuller. */
export function hogPicture(hog: HogBlocks, cellSize = 8): Image {
  checkInteger("cellSize", cellSize, 1);
  if (hog.shape.length !== 5 || hog.shape.reduce((product, side) => product * side) !== hog.data.length) {
    throw new RangeError(`A HOG's shape must be 5 numbers whose product is ${hog.data.length}, but is [${hog.shape}]`);
  }
  const [blockRows, blockColumns, blockHeight, blockWidth, bins] = hog.shape;
  const [columns, rows] = [blockColumns + blockWidth - 1, blockRows + blockHeight - 1];
  const side = cellSize / reduction({ width: columns * cellSize, height: rows * cellSize });
  const picture = blank({ width: Math.ceil(columns * side), height: Math.ceil(rows * side) }, 0);
  const histograms = cellHistograms(hog, columns, rows);
  const greatest = histograms.reduce((most, value) => Math.max(most, value), 0);
  for (let cell = 0; cell < rows * columns; cell++) {
    const x = ((cell % columns) + 0.5) * side - 0.5;
    const y = (Math.floor(cell / columns) + 0.5) * side - 0.5;
    for (let bin = 0; bin < bins; bin++) {
      // Squared, or the many weak bins would drown the strong one.
      const opacity = (histograms[cell * bins + bin] / greatest) ** 2;
      if (!(opacity > 1 / 255)) continue;
      // A bin's angle is the gradient's, with y pointing down. Edges lie across it.
      const angle = Math.PI / 2 - (Math.PI * (bin + 0.5)) / bins;
      drawLine(picture, lineThrough(x, y, angle, 0.8 * side), {
        colour: [255, 255, 255],
        width: Math.max(side / 16, 0.6),
        opacity,
      });
    }
  }
  return picture;
}
