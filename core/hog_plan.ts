import { checkChoice, checkInteger, checkOptionNames } from "./check.ts";
import type { Size } from "./image.ts";

export const HOG_NORMS = ["L1", "L1-sqrt", "L2", "L2-Hys"] as const;
export type HogNorm = (typeof HOG_NORMS)[number];

/** One a degree. */
const MAX_ORIENTATIONS = 180;
const MAX_BLOCK_SIZE = 32;
/** With these limits, the pixels and the values of one row of blocks each fit in a GPU binding. */
const MAX_BLOCK_PIXELS = 512;
const MAX_ROW_VALUES = 2 ** 24;
/** 1 GiB, which is twice what the defaults make of the largest image. */
const MAX_VALUES = 2 ** 28;

export interface HogOptions {
  /** Bins over 180 degrees, from 1 to 180. Default 9. */
  readonly orientations?: number;
  /** Pixels on a side of a cell. Default 8. */
  readonly cellSize?: number;
  /** Cells on a side of a block, from 1 to 32. Default 3. */
  readonly blockSize?: number;
  /** How each block is normalised. Default `L2-Hys`. */
  readonly norm?: HogNorm;
  /** Resizes the image first, as `resize` does by default. Leave out one side to keep the proportions. */
  readonly size?: Partial<Size>;
}

export type HogSettings = Required<Omit<HogOptions, "size">>;

/** Block rows, block columns, cell rows and cell columns in a block, and bins. */
export type HogShape = [number, number, number, number, number];

/** What the kernels are given. */
export interface HogPlan extends HogSettings {
  /** Cells across and down. */
  readonly columns: number;
  readonly rows: number;
  /** The image row where the cells begin: 1 in a band, whose first row only serves the gradient of the second. */
  readonly top: number;
}

/** Checks the options of `hog`, and fills in scikit-image's defaults. */
export function hogSettings(options: HogOptions): HogSettings {
  checkOptionNames("hog", options, ["orientations", "cellSize", "blockSize", "norm", "size"]);
  if (options.size !== undefined) checkOptionNames("hog's size", options.size, ["width", "height"]);
  const blockSize = checkInteger("blockSize", options.blockSize ?? 3, 1, MAX_BLOCK_SIZE);
  return {
    orientations: checkInteger("orientations", options.orientations ?? 9, 1, MAX_ORIENTATIONS),
    cellSize: checkInteger("cellSize", options.cellSize ?? 8, 1, Math.floor(MAX_BLOCK_PIXELS / blockSize)),
    blockSize,
    norm: checkChoice("norm", options.norm ?? "L2-Hys", HOG_NORMS),
  };
}

export function hogShape({ rows, columns, blockSize, orientations }: HogPlan): HogShape {
  return [rows - blockSize + 1, columns - blockSize + 1, blockSize, blockSize, orientations];
}

/** How many numbers a plan gives. */
export function hogLength(plan: HogPlan): number {
  return hogShape(plan).reduce((product, side) => product * side);
}

/** Lays cells on an image, dropping leftover rows and columns. */
export function planHog({ width, height }: Size, settings: HogSettings): HogPlan {
  const { cellSize, blockSize } = settings;
  const side = cellSize * blockSize;
  if (Math.min(width, height) < side) {
    throw new RangeError(
      `The image must be at least one block, ${side}x${side} pixels, but is ${width}x${height}; ` +
        "lower cellSize or blockSize, or give a size to resize it to",
    );
  }
  const plan = { ...settings, columns: Math.floor(width / cellSize), rows: Math.floor(height / cellSize), top: 0 };
  const length = hogLength(plan);
  if (length > MAX_VALUES || length / hogShape(plan)[0] > MAX_ROW_VALUES) {
    throw new RangeError(
      `A HOG must have at most ${MAX_VALUES} values, and ${MAX_ROW_VALUES} in a row of blocks, but its shape would be ` +
        `${hogShape(plan).join(" x ")}; raise cellSize, or give a smaller size`,
    );
  }
  return plan;
}
