// The blocks of HOG. Each is followed by zeros while it is normalised, so that loops need no remainder.
import { HOG_CLIP, HOG_EPSILON } from "../../core/hog_constants";
import { sumF32 } from "./lanes";

/** Places in `HOG_NORMS`. */
const L1_SQRT = 1;
const L2 = 2;

let blockSize: usize = 0;
let cellBytes: usize = 0;
let norm = 0;

export function chooseBlocks(cells: usize, orientations: usize, normIndex: i32): void {
  blockSize = cells;
  cellBytes = 4 * orientations;
  norm = normIndex;
}

/** One over the length of a block. */
// @inline
function scaleOf(block: usize, end: usize, squared: bool): v128 {
  let total: f64 = 0;
  while (block < end) {
    // Sums of at most 64 terms a lane stay precise in float32, however large the block.
    let sums = f32x4.splat(0);
    for (const stop = min(block + 1024, end); block < stop; block += 16) {
      const values = v128.load(block);
      sums = f32x4.add(sums, squared ? f32x4.mul(values, values) : values);
    }
    total += sumF32(sums);
  }
  const epsilon = <f32>HOG_EPSILON;
  return f32x4.splat(1 / (squared ? sqrt<f32>(<f32>total + epsilon * epsilon) : <f32>total + epsilon));
}

// @inline
function normalise(block: usize, end: usize, clip: v128): void {
  let scale = norm < L2 ? scaleOf(block, end, false) : scaleOf(block, end, true);
  if (norm > L2) {
    for (let at = block; at < end; at += 16) v128.store(at, f32x4.pmin(f32x4.mul(v128.load(at), scale), clip));
    scale = scaleOf(block, end, true);
  }
  if (norm == L1_SQRT)
    for (let at = block; at < end; at += 16) v128.store(at, f32x4.sqrt(f32x4.mul(v128.load(at), scale)));
  else for (let at = block; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), scale));
}

/** One row of blocks, from the rows of `columns` cells that start at `cells`. */
export function blockRow(cells: usize, columns: usize, block: usize): void {
  const lineBytes = blockSize * cellBytes;
  const rowBytes = columns * cellBytes;
  const clip = f32x4.splat(<f32>HOG_CLIP);
  for (const last = cells + rowBytes - lineBytes; cells <= last; cells += cellBytes) {
    const end = block + blockSize * lineBytes;
    for (let from = cells, to = block; to < end; from += rowBytes, to += lineBytes) {
      for (let at: usize = 0; at < lineBytes; at += 16) v128.store(to + at, v128.load(from + at));
    }
    v128.store(end, f32x4.splat(0));
    normalise(block, end, clip);
    block = end;
  }
}
