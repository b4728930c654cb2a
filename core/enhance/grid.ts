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

/** The least of each cell and its eight neighbours. */
export function erode(grid: Float32Array, width: number): Float32Array {
  const columns = new Float32Array(width);
  const eroded = new Float32Array(grid.length);
  for (let row = 0; row < grid.length; row += width) {
    const above = Math.max(row - width, 0);
    const below = Math.min(row + width, grid.length - width);
    for (let x = 0; x < width; x++) columns[x] = least(grid[above + x], grid[row + x], grid[below + x]);
    for (let x = 0; x < width; x++) {
      eroded[row + x] = least(columns[x > 0 ? x - 1 : x], columns[x], columns[x < width - 1 ? x + 1 : x]);
    }
  }
  return eroded;
}

/** Faster than `Math.min`, which looks out for NaN and negative zero. */
function least(a: number, b: number, c: number): number {
  const lesser = a < b ? a : b;
  return lesser < c ? lesser : c;
}

/** Lowers each cell, in place, to the least over all cells of their value plus `slope` times their distance. */
export function limitSlope(grid: Float32Array, width: number, slope: number): Float32Array {
  const diagonal = Math.SQRT2 * slope;
  for (let step = 1; step >= -1; step -= 2) {
    let i = step > 0 ? 0 : grid.length - 1;
    for (let row = 0; row < grid.length; row += width) {
      for (let x = 0, value = Infinity; x < width; x++, i += step) {
        let reached = Infinity;
        if (row > 0) {
          const behind = i - step * width;
          const before = grid[x > 0 ? behind - step : behind];
          const after = grid[x < width - 1 ? behind + step : behind];
          reached = least(before + diagonal, grid[behind] + slope, after + diagonal);
        }
        grid[i] = value = least(grid[i], reached, value + slope);
      }
    }
  }
  return grid;
}

/** Each cell's distance to the nearest cell that has `value`. */
export function distanceTo(flags: Uint8Array, width: number, value: number): Float32Array {
  const distances = new Float32Array(flags.length);
  for (let i = 0; i < flags.length; i++) distances[i] = flags[i] === value ? 0 : Infinity;
  return limitSlope(distances, width, 1);
}
