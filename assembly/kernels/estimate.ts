// The estimator, a window at a time, so that everything stays in the first-level cache at any stride.
import { MIN_CURVATURE, MIN_PEAK, POWER_FLOOR } from "../../core/constants";
import { PITCH } from "../generated/ffts";
import { powerAddress, powerSpectrum, prepareWeights } from "./fft";
import { logarithms } from "./lanes";
import { dominantKx, dominantKy, findDominant, peakSum, prepareBand } from "./peaks";
import { windowCodes } from "./window_codes";

let window = 0;
let levels = 0;
let amplitudeScale: f32 = 0;
let width = 0;
let origin = 0;
let stride = 0;
let count = 0;

/** Sets the options for the calls of `estimateRow` that follow. */
export function chooseWindow(size: i32, levelCount: i32, minRadius2: i32, maxRadius2: i32): void {
  if (size != window) amplitudeScale = 2 / prepareWeights(size);
  prepareBand(size, minRadius2, maxRadius2);
  window = size;
  levels = levelCount;
}

/** Sets where the windows of a row are, for the calls of `estimateRow` that follow. */
export function chooseColumns(imageWidth: i32, firstLeft: i32, step: i32, windows: i32): void {
  width = imageWidth;
  origin = firstLeft;
  stride = step;
  count = windows;
}

/** The frequency of the dominant peak in the first two lanes, refined by a parabola along each axis. */
// @inline
function frequency(n: i32, power: f32): v128 {
  const at = powerAddress(n, dominantKx, dominantKy);
  const around = f32x4(load<f32>(at - PITCH), load<f32>(at - 4), load<f32>(at + PITCH), load<f32>(at + 4));
  const before = logarithms(f32x4.pmax(f32x4.div(around, f32x4.splat(power)), f32x4.splat(<f32>POWER_FLOOR)));
  const after = f32x4.shuffle(before, before, 2, 3, 0, 1);
  const curvature = f32x4.pmin(f32x4.add(before, after), f32x4.splat(<f32>-MIN_CURVATURE));
  const offset = f32x4.div(f32x4.sub(before, after), f32x4.add(curvature, curvature));
  const bin = f32x4(<f32>dominantKx, <f32>dominantKy, 0, 0);
  return f32x4.mul(f32x4.add(bin, offset), f32x4.splat(<f32>((2 * Math.PI) / n)));
}

/** Peak, omegaX, omegaY and quality of one window. */
// @inline
function estimateWindow(n: i32, pixels: usize, moved: i32): v128 {
  const codeSum = windowCodes(n, pixels, width, moved, levels);
  if (codeSum == 0) return f32x4.splat(0);
  powerSpectrum(n, codeSum);
  const power = findDominant(n);
  const peak = amplitudeScale * sqrt(power);
  if (peak < <f32>MIN_PEAK) return f32x4.splat(0);
  return f32x4.shuffle(f32x4(peak, power / peakSum, 0, 0), frequency(n, power), 0, 4, 5, 1);
}

// One copy for each size, in which the size is a constant.
function estimate16(pixels: usize, moved: i32): v128 {
  return estimateWindow(16, pixels, moved);
}
function estimate32(pixels: usize, moved: i32): v128 {
  return estimateWindow(32, pixels, moved);
}
function estimate64(pixels: usize, moved: i32): v128 {
  return estimateWindow(64, pixels, moved);
}

/** Estimates the windows whose top row starts at `pixels`. The four maps are `mapBytes` apart. */
export function estimateRow(pixels: usize, results: usize, mapBytes: usize): void {
  let previous = -window;
  for (let i = 0; i < count; i++, results += 4) {
    const left = max(0, min(origin + i * stride, width - window));
    const moved = left - previous;
    const start = pixels + left;
    const wave =
      window == 16 ? estimate16(start, moved) : window == 32 ? estimate32(start, moved) : estimate64(start, moved);
    v128.store32_lane(results, wave, 0);
    v128.store32_lane(results + mapBytes, wave, 1);
    v128.store32_lane(results + 2 * mapBytes, wave, 2);
    v128.store32_lane(results + 3 * mapBytes, wave, 3);
    previous = left;
  }
}
