// The power spectrum of one window, from real transforms alone: they need half the registers of complex ones.
import { columns16, columns32, columns64, rows16, rows32, rows64, TAPER16, TAPER32, TAPER64 } from "../generated/ffts";
import { CODES } from "./window_codes";

/** w(x) w(y), in the order in which the column transforms read it. */
const WEIGHTS = memory.data(64 * 64 * 4, 64);
/** After the column transforms: a row for each cosine from 0 to n/2, then for each sine from 1. */
const HALF_DONE = memory.data(64 * 64 * 4, 64);
/** The row transforms of four cosine rows, and of the four sine rows with the same ky. */
const OF_COS = memory.data(64 * 16, 64);
const OF_SIN = memory.data(64 * 16, 64);

/** Bytes from one kx to the next. Each kx has its ky from -1 to n/2 side by side, with ky = 0 on a vector boundary. */
export const PITCH = 40 * 4;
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
  const taper = n == 16 ? TAPER16 : n == 32 ? TAPER32 : TAPER64;
  let sum: f64 = 0;
  for (let i = 0; i < n * n; i++) {
    const x = firstColumn(i / (4 * n)) + 4 * (i & 3);
    const weight = load<f32>(taper + 4 * x) * load<f32>(taper + 4 * ((i >> 2) % n));
    store<f32>(WEIGHTS + 4 * i, weight);
    sum += weight;
  }
  return <f32>sum;
}

// @inline
function norm(re: v128, im: v128): v128 {
  return f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im));
}

/** Joins the transforms of the cosine and sine rows into the power at kx and -kx, for four ky. */
// @inline
function storePower(n: i32, ky: i32): void {
  const half = n / 2;
  const nyquist = norm(v128.load(OF_COS + 16 * half), v128.load(OF_SIN + 16 * half));
  v128.store(powerAddress(n, half, ky), nyquist);
  v128.store(powerAddress(n, -half, ky), nyquist);
  let plus = powerAddress(n, 0, ky);
  let minus = plus;
  v128.store(plus, norm(v128.load(OF_COS), v128.load(OF_SIN)));
  for (let at: usize = 16; at < <usize>(16 * half); at += 16) {
    const sines = at + 16 * half;
    const cosCos = v128.load(at, OF_COS);
    const cosSin = v128.load(sines, OF_COS);
    const sinCos = v128.load(at, OF_SIN);
    const sinSin = v128.load(sines, OF_SIN);
    v128.store((plus += PITCH), norm(f32x4.sub(cosCos, sinSin), f32x4.add(sinCos, cosSin)));
    v128.store((minus -= PITCH), norm(f32x4.add(cosCos, sinSin), f32x4.sub(sinCos, cosSin)));
  }
}

/** Rows 0 and n/2 have no sines, so they were transformed as a pair in the first lane. Parts them, and adds row -1. */
// @inline
function storeOuterRows(n: i32): void {
  const half = n / 2;
  for (let kx = 0; kx <= half; kx++) {
    const cos = v128.load32_lane(OF_SIN + 16 * kx, v128.load32_zero(OF_COS + 16 * kx), 1);
    const sin =
      kx & (half - 1)
        ? v128.load32_lane(OF_SIN + 16 * (half + kx), v128.load32_zero(OF_COS + 16 * (half + kx)), 1)
        : f32x4.splat(0);
    const power = norm(cos, sin);
    v128.store32_lane(powerAddress(n, kx, 0), power, 0);
    v128.store32_lane(powerAddress(n, -kx, 0), power, 0);
    v128.store32_lane(powerAddress(n, kx, half), power, 1);
    v128.store32_lane(powerAddress(n, -kx, half), power, 1);
    store<f32>(powerAddress(n, kx, -1), load<f32>(powerAddress(n, -kx, 1)));
  }
}

// @inline
function transformRows(n: i32, row: i32, to: usize): void {
  const source = HALF_DONE + 4 * n * row;
  if (n == 16) rows16(source, to);
  else if (n == 32) rows32(source, to);
  else rows64(source, to);
}

/** Centres and tapers CODES, and stores their power spectrum for ky from 0 to n/2, and for ky = -1 where kx >= 0. */
// @inline
export function powerSpectrum(n: i32, codeSum: i32): void {
  const mean = f32x4.splat(<f32>codeSum / <f32>(n * n));
  for (let group = 0; group < n / 4; group++) {
    const codes = CODES + firstColumn(group);
    const weights = WEIGHTS + 16 * n * group;
    const to = HALF_DONE + 16 * group;
    if (n == 16) columns16(codes, weights, mean, to);
    else if (n == 32) columns32(codes, weights, mean, to);
    else columns64(codes, weights, mean, to);
  }
  // Downwards, so that the transforms of the outer rows are still there at the end.
  for (let ky = n / 2 - 4; ky >= 0; ky -= 4) {
    transformRows(n, ky, OF_COS);
    transformRows(n, n / 2 + ky, OF_SIN);
    storePower(n, ky);
  }
  storeOuterRows(n);
}
