import { type EstimateOptions, estimateSettings, windowStart } from "../core/estimate_plan.ts";
import { asGray } from "../core/gray.ts";
import { analyseWindow, cutWindow } from "../reference/estimate.ts";
import { type Arrays, type Case, valuesOfImage } from "./kernel.ts";

/** Every step of the window of the middle cell: the one at half the rows and columns, rounded down. */
export function estimateStages({ image, options }: Case<EstimateOptions>): Arrays {
  const gray = asGray(image);
  const settings = estimateSettings(options);
  const n = settings.window;
  const sides = [gray.height, gray.width];
  const cell = sides.map((side) => Math.ceil(side / settings.stride) >> 1);
  const [top, left] = cell.map((index, axis) => windowStart(index, sides[axis], settings));
  const pixels = cutWindow(gray, left, top, n);
  const { codes, tapered, spectrum, peaks, dominant } = analyseWindow(pixels, settings);
  const bins = (list: typeof peaks): Arrays[string] => ({
    shape: [list.length, 2],
    data: Int32Array.from(list.flatMap(({ kx, ky }) => [kx, ky])),
  });
  return {
    gray: valuesOfImage(gray),
    cell: { shape: [2], data: Int32Array.from(cell) },
    origin: { shape: [2], data: Int32Array.of(top, left) },
    window: { shape: [n, n], data: pixels },
    codes: { shape: [n, n], data: codes },
    tapered: { shape: [n, n], data: tapered },
    power: { shape: [n, n], data: spectrum.power },
    peaks: bins(peaks),
    dominant: bins(dominant ? [dominant] : []),
  };
}
