// The cells of HOG, an image row at a time. Loops read and write up to a few vectors too far.
import { GRADIENTS } from "../../core/hog_constants";
import { gather, zipHigh, zipLow } from "./shuffles";

/** What `dot` multiplies a gradient by to find its place in the table of bins. */
const PLACE = memory.data<i16>([1, <i16>GRADIENTS]);

let width: usize = 0;
let channels: usize = 0;
/** A row's gradients, as pairs of i16, and later each one's place in the table of bins. */
let gradients: usize = 0;
/** A row's magnitudes, as f32. */
let magnitudes: usize = 0;
let bins: usize = 0;

/** Sets the image's form, the table of bins, and room for 4 bytes a value and 4 bytes a pixel of a row. */
export function chooseGradients(pixels: usize, values: usize, table: usize, valueRoom: usize, pixelRoom: usize): void {
  width = pixels;
  channels = values;
  bins = table;
  gradients = valueRoom;
  magnitudes = pixelRoom;
}

function differences(above: usize, row: usize, below: usize): void {
  const pitch = width * channels;
  const left = row - channels;
  const right = row + channels;
  for (let at: usize = 0, to = gradients; at < pitch; at += 8, to += 32) {
    const across = i16x8.sub(v128.load8x8_u(right + at), v128.load8x8_u(left + at));
    const down = i16x8.sub(v128.load8x8_u(below + at), v128.load8x8_u(above + at));
    v128.store(to, zipLow(across, down));
    v128.store(to, zipHigh(across, down), 16);
  }
  // The first and the last pixel lack a neighbour.
  for (let channel: usize = 0; channel < channels; channel++) {
    store<i16>(gradients + 4 * channel, 0);
    store<i16>(gradients + 4 * (pitch - channels + channel), 0);
  }
}

/** Keeps one gradient a pixel: the first of the strongest. */
function keepStrongest(): void {
  const step: usize = 4 * channels;
  const end = gradients + 4 * width;
  for (let from = gradients, to = gradients; to < end; from += 4 * step, to += 16) {
    let best = i32x4.splat(0);
    let most = best;
    for (let at = from; at < from + step; at += 4) {
      const four = gather(at, at + step, at + 2 * step, at + 3 * step);
      const power = i32x4.dot_i16x8_s(four, four);
      best = v128.bitselect(four, best, i32x4.gt_s(power, most));
      most = i32x4.max_s(power, most);
    }
    v128.store(to, best);
  }
}

/** Finds the magnitudes and bins of a row. In the image's first and last row, `above` and `below` are the same. */
export function findGradients(above: usize, row: usize, below: usize): void {
  differences(above, row, below);
  if (channels > 1) keepStrongest();
  const place = v128.load32_splat(PLACE);
  const table = i32x4.splat(<i32>bins);
  for (let at = gradients, to = magnitudes, end = at + 4 * width; at < end; at += 16, to += 16) {
    const four = v128.load(at);
    v128.store(to, f32x4.sqrt(f32x4.convert_i32x4_s(i32x4.dot_i16x8_s(four, four))));
    v128.store(at, i32x4.add(table, i32x4.abs(i32x4.dot_i16x8_s(four, place))));
  }
}

/** Adds the row's magnitudes to a row of histograms. They are f64, since a large cell has many terms. */
export function vote(histograms: usize, columns: usize, cellSize: usize, orientations: usize): void {
  const end = histograms + 8 * columns * orientations;
  // Neighbours mostly share a bin, and would wait for each other's sums. So each pass takes one pixel of every cell.
  for (let x: usize = 0; x < cellSize; x++) {
    let place = gradients + 4 * x;
    let magnitude = magnitudes + 4 * x;
    for (let cell = histograms; cell < end; cell += 8 * orientations) {
      const bin = cell + 8 * <usize>load<u8>(load<usize>(place));
      store<f64>(bin, load<f64>(bin) + <f64>load<f32>(magnitude));
      place += 4 * cellSize;
      magnitude += 4 * cellSize;
    }
  }
}

/** Divides `count` sums by a cell's area into `cells`, as f32, and clears them for the next row of cells. */
export function finishCells(histograms: usize, count: usize, area: f64, cells: usize): void {
  const scale = f64x2.splat(1 / area);
  for (let at = histograms, end = at + 8 * count; at < end; at += 16, cells += 8) {
    v128.store64_lane(cells, f32x4.demote_f64x2_zero(f64x2.mul(v128.load(at), scale)), 0);
    v128.store(at, f64x2.splat(0));
  }
}
