// The matched filters, and the choice of one for each block of the working image.
import {
  CONTRAST_GAIN,
  FILTER_PITCH,
  FILTER_RADIUS,
  FILTER_TAPS,
  FULL_RESPONSE,
  NO_FILTER,
  TAP_BITS,
} from "./constants.ts";
import { type Field, turn } from "./field.ts";
import { WORKING_PERIOD } from "./layout.ts";

const DIRECTIONS = 48;
/** Periods go up by this factor, from 0.65 to 1.54 times the working period. */
const PERIOD_STEP = 1.09;
const PERIODS = 11;
const SHORTEST_PERIOD = WORKING_PERIOD / PERIOD_STEP ** ((PERIODS - 1) / 2);
/** The period above which each filter gives way to the next. */
const PERIOD_BOUNDS = Float64Array.from({ length: PERIODS }, (_, i) => SHORTEST_PERIOD * PERIOD_STEP ** (i + 0.5));
export const FILTERS = DIRECTIONS * PERIODS;

/** The bell's standard deviations, in periods. A larger bell gives a cleaner picture, but moves and merges minutiae. */
const SIGMA_ACROSS = 0.3;
const SIGMA_ALONG = 0.35;
/** Takes detail as large as the local amplitude nearly to full black or white. */
const GAIN = (0.9 * FULL_RESPONSE) / CONTRAST_GAIN;

/** A cosine under a bell, with no response to flat gray and `GAIN` to its own wave. */
function writeFilter(taps: Int16Array, period: number, angle: number): void {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [bell, wave] = [new Float64Array(FILTER_TAPS), new Float64Array(FILTER_TAPS)];
  let [sum, waveSum, powerSum] = [0, 0, 0];
  for (let y = -FILTER_RADIUS; y <= FILTER_RADIUS; y++) {
    for (let x = -FILTER_RADIUS; x <= FILTER_RADIUS; x++) {
      const i = (y + FILTER_RADIUS) * FILTER_PITCH + x + FILTER_RADIUS;
      const across = (x * cos + y * sin) / period;
      const along = (y * cos - x * sin) / WORKING_PERIOD;
      bell[i] = Math.exp(-0.5 * ((across / SIGMA_ACROSS) ** 2 + (along / SIGMA_ALONG) ** 2));
      wave[i] = Math.cos(2 * Math.PI * across);
      sum += bell[i];
      waveSum += bell[i] * wave[i];
      powerSum += bell[i] * wave[i] * wave[i];
    }
  }
  const mean = waveSum / sum;
  const scale = (GAIN * 2 ** TAP_BITS) / (powerSum - mean * waveSum);
  for (let i = 0; i < FILTER_TAPS; i++) taps[i] = Math.round(scale * bell[i] * (wave[i] - mean));
}

let bank: Int16Array | undefined;

/** The taps of all filters: by period, then direction, then row. The result is shared, and must not be changed. */
export function filterBank(): Int16Array {
  if (bank) return bank;
  bank = new Int16Array(FILTERS * FILTER_TAPS);
  for (let filter = 0; filter < FILTERS; filter++) {
    const period = SHORTEST_PERIOD * PERIOD_STEP ** Math.floor(filter / DIRECTIONS);
    writeFilter(bank.subarray(filter * FILTER_TAPS), period, (Math.PI * (filter % DIRECTIONS)) / DIRECTIONS);
  }
  return bank;
}

/** A filter's number for each block, which is a quarter of a cell: row by row, and `NO_FILTER` off the finger. */
export function chooseFilters({ width, height, direction, period, depth }: Field): Int32Array {
  const filters = new Int32Array(4 * width * height).fill(NO_FILTER);
  for (let y = 0, i = 0, steps = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (depth[i] === 0) continue;
      // Neighbours have much the same period, so stepping from the last one is quicker than a logarithm.
      while (steps < PERIODS - 1 && period[i] >= PERIOD_BOUNDS[steps]) steps++;
      while (steps > 0 && period[i] < PERIOD_BOUNDS[steps - 1]) steps--;
      const first = DIRECTIONS * steps;
      // A block's centre is a quarter of the way to the next cell on each axis.
      const here = direction[i];
      const left = turn(here, direction[x > 0 ? i - 1 : i]) / 4;
      const right = turn(here, direction[x < width - 1 ? i + 1 : i]) / 4;
      const up = here + turn(here, direction[y > 0 ? i - width : i]) / 4;
      const down = here + turn(here, direction[y < height - 1 ? i + width : i]) / 4;
      const block = 4 * y * width + 2 * x;
      filters[block] = first + nearestDirection(up + left);
      filters[block + 1] = first + nearestDirection(up + right);
      filters[block + 2 * width] = first + nearestDirection(down + left);
      filters[block + 2 * width + 1] = first + nearestDirection(down + right);
    }
  }
  return filters;
}

function nearestDirection(halfTurns: number): number {
  return ((DIRECTIONS * (halfTurns + 1) + 0.5) | 0) % DIRECTIONS;
}
