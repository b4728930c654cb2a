// Arithmetic on grids of cells, each in time linear in the grid. A grid is an array, row by row, and its width.

/** Blurs by 1 2 1 each way, in place. The outermost cells repeat. */
export function soften(grid: Float32Array, width: number): Float32Array {
  const above = new Float32Array(width);
  for (let row = 0; row < grid.length; row += width) {
    let left = grid[row];
    for (let i = row, last = row + width - 1; i <= last; i++) {
      const here = grid[i];
      grid[i] = left + 2 * here + grid[i < last ? i + 1 : i];
      left = here;
    }
  }
  above.set(grid.subarray(0, width));
  for (let row = 0; row < grid.length; row += width) {
    const below = row + width < grid.length ? row + width : row;
    for (let x = 0; x < width; x++) {
      const here = grid[row + x];
      grid[row + x] = (above[x] + 2 * here + grid[below + x]) / 16;
      above[x] = here;
    }
  }
  return grid;
}

/** Blurs in place by a two-sided exponential with the standard deviation `sigma`. Outside the grid counts as zero. */
export function diffuse(grid: Float32Array, width: number, sigma: number): Float32Array {
  const decay = 1 + (1 - Math.sqrt(1 + 2 * sigma ** 2)) / sigma ** 2;
  const gain = (1 - decay) ** 4;
  for (let row = 0; row < grid.length; row += width) {
    let sum = 0;
    for (let i = row; i < row + width; i++) grid[i] = sum = gain * grid[i] + decay * sum;
    // What the forward pass would have left beyond the end, summed on the way back.
    sum *= decay / (1 - decay ** 2);
    for (let i = row + width - 1; i >= row; i--) grid[i] = sum = grid[i] + decay * sum;
  }
  for (let i = width; i < grid.length; i++) grid[i] += decay * grid[i - width];
  for (let i = grid.length - width; i < grid.length; i++) grid[i] /= 1 - decay ** 2;
  for (let i = grid.length - width - 1; i >= 0; i--) grid[i] += decay * grid[i + width];
  return grid;
}

/** The lesser of two whole numbers, without a branch: a processor cannot guess these, and they took most of the time. */
function lesser(a: number, b: number): number {
  const excess = (a - b) | 0;
  return (b + (excess & (excess >> 31))) | 0;
}

/** The least of each cell and its eight neighbours. No cell is negative, so their bits compare as whole numbers. */
export function erode(grid: Float32Array, width: number): Float32Array {
  const bits = new Int32Array(grid.buffer, grid.byteOffset, grid.length);
  const eroded = new Int32Array(grid.length);
  for (let row = 0; row < grid.length; row += width) {
    const above = Math.max(row - width, 0);
    const below = Math.min(row + width, grid.length - width);
    let here = lesser(lesser(bits[above], bits[row]), bits[below]);
    for (let x = 0, left = here; x < width; x++) {
      const next = x < width - 1 ? x + 1 : x;
      const right = lesser(lesser(bits[above + next], bits[row + next]), bits[below + next]);
      eroded[row + x] = lesser(lesser(left, here), right);
      left = here;
      here = right;
    }
  }
  return new Float32Array(eroded.buffer);
}

/** Distances are whole numbers, in which this is one cell. */
export const STEP = 1024;
const DIAGONAL = Math.round(Math.SQRT2 * STEP);
/** Further than any two cells lie apart. */
export const FAR = 2 ** 29;

/** Lowers each cell, in place, to the least over all cells of their value plus their distance. */
export function limitSlope(grid: Int32Array, width: number): Int32Array {
  for (let step = 1; step >= -1; step -= 2) {
    let i = step > 0 ? 0 : grid.length - 1;
    for (let x = 0, value = FAR; x < width; x++, i += step) grid[i] = value = lesser(grid[i], value + STEP);
    for (let row = width; row < grid.length; row += width) {
      // Three neighbours in the row that was done last.
      let behind = grid[i - step * width];
      for (let x = 0, before = FAR, value = FAR; x < width; x++, i += step) {
        const after = x < width - 1 ? grid[i - step * width + step] : FAR;
        const reached = lesser(lesser(before, after) + DIAGONAL, behind + STEP);
        grid[i] = value = lesser(lesser(grid[i], reached), value + STEP);
        before = behind;
        behind = after;
      }
    }
  }
  return grid;
}

/** Each cell's distance to the nearest cell that has `value`, in a grid of zeros and ones. */
export function distanceTo(flags: Uint8Array, width: number, value: number): Int32Array {
  const distances = new Int32Array(flags.length);
  for (let i = 0; i < flags.length; i++) distances[i] = (flags[i] ^ value) * FAR;
  return limitSlope(distances, width);
}
