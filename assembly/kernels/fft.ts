// The power spectrum of one window, from real transforms alone: they need half the registers of complex ones.
import * as ffts from "../generated/ffts";
import { OF_COS, OF_SIN, PITCH } from "../generated/ffts";
import { CODES } from "./window_codes";

/** The column transforms take each code from the third byte of a lane. */
const CODE_SCALE = 65536;
/** w(x) w(y) over that scale, in the order in which the column transforms read it. */
const WEIGHTS = memory.data(64 * 64 * 4, 64);
/** After the column transforms: a row for each cosine from 0 to n/2, then for each sine from 1. */
const HALF_DONE = memory.data(64 * 64 * 4, 64);
/** The power spectrum. Each kx has its ky side by side, and the next kx is PITCH bytes on. */
export const POWER = memory.data(65 * PITCH, 64);

/** How far into POWER a bin is, for kx from -n/2 to n/2. */
// @inline
export function binOffset(n: i32, kx: i32, ky: i32): usize {
  return (kx + n / 2) * PITCH + (ky + 4) * 4;
}

// @inline
export function powerAddress(n: i32, kx: i32, ky: i32): usize {
  return POWER + binOffset(n, kx, ky);
}

/** The first of the four columns, four apart, that one call transforms. A load and a mask then widen them at once. */
// @inline
function firstColumn(group: i32): i32 {
  return 16 * (group >> 2) + (group & 3);
}

/** Fills the weights for a window size, and returns their sum. */
export function prepareWeights(n: i32): f32 {
  const taper = n == 16 ? ffts.TAPER16 : n == 32 ? ffts.TAPER32 : ffts.TAPER64;
  let sum: f64 = 0;
  for (let i = 0; i < n * n; i++) {
    const x = firstColumn(i / (4 * n)) + 4 * (i & 3);
    const weight = load<f32>(taper + 4 * x) * load<f32>(taper + 4 * ((i >> 2) % n));
    store<f32>(WEIGHTS + 4 * i, weight / <f32>CODE_SCALE);
    sum += weight;
  }
  return <f32>sum;
}

// @inline
function norm(re: v128, im: v128): v128 {
  return f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im));
}

/** Stores the power of rows 0 and n/2 at kx and -kx, and mirrors row 1 into row -1. */
// @inline
function storeOuterBins(n: i32, plus: usize, minus: usize, power: v128): void {
  v128.store32_lane(plus, power, 0);
  v128.store32_lane(minus, power, 0);
  v128.store32_lane(plus + 2 * n, power, 1);
  v128.store32_lane(minus + 2 * n, power, 1);
  store<f32>(plus - 4, load<f32>(minus, 4));
}

/** The first lanes of one slot of both row transforms. */
// @inline
function firstLanes(at: usize): v128 {
  return f32x4.shuffle(v128.load(at, OF_COS), v128.load(at, OF_SIN), 0, 4, 1, 5);
}

/** Rows 0 and n/2 have no sines, so they were transformed as a pair in the first lane. This parts them. */
// @inline
function storeOuterRows(n: i32): void {
  const sines: usize = 8 * n;
  let plus = powerAddress(n, 0, 0);
  let minus = plus;
  storeOuterBins(n, plus, minus, norm(firstLanes(0), f32x4.splat(0)));
  for (let at: usize = 16; at < sines; at += 16) {
    storeOuterBins(n, (plus += PITCH), (minus -= PITCH), norm(firstLanes(at), firstLanes(at + sines)));
  }
  storeOuterBins(n, plus + PITCH, minus - PITCH, norm(firstLanes(sines), f32x4.splat(0)));
}

/** Transforms the cosine and sine rows of four ky, and stores their power. */
// @inline
function transformRows(n: i32, ky: i32): void {
  const cosines = HALF_DONE + 4 * n * ky;
  const sines = cosines + 2 * n * n;
  const power = powerAddress(n, -n / 2, ky);
  if (n == 16) {
    ffts.cosineRows16(cosines);
    ffts.sineRows16(sines, power);
  } else if (n == 32) {
    ffts.cosineRows32(cosines);
    ffts.sineRows32(sines, power);
  } else {
    ffts.cosineRows64(cosines);
    ffts.sineRows64(sines, power);
  }
}

/** Centres and tapers CODES, and stores their power spectrum for ky from 0 to n/2, and for ky = -1 where kx >= 0. */
// @inline
export function powerSpectrum(n: i32, codeSum: i32): void {
  const mean = i32x4.splat(codeSum * (CODE_SCALE / (n * n)));
  const thirdByte = i32x4.splat(255 * CODE_SCALE);
  for (let group = 0; group < n / 4; group++) {
    const codes = CODES + firstColumn(group) - 2;
    const weights = WEIGHTS + 16 * n * group;
    const to = HALF_DONE + 16 * group;
    if (n == 16) ffts.columns16(codes, weights, mean, thirdByte, to);
    else if (n == 32) ffts.columns32(codes, weights, mean, thirdByte, to);
    else ffts.columns64(codes, weights, mean, thirdByte, to);
  }
  // Downwards, so that the transforms of the outer rows are still there at the end.
  for (let ky = n / 2 - 4; ky >= 0; ky -= 4) transformRows(n, ky);
  storeOuterRows(n);
}
