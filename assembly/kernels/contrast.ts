// Evens out brightness and contrast, eight pixels at a time. Widths are whole cells, so no loop has a remainder.
import {
  AMPLITUDE_AREA,
  AMPLITUDE_RADIUS,
  CELL,
  CONTRAST_GAIN,
  MAX_CONTRAST,
  MEAN_RADIUS,
  MEAN_WEIGHT,
  MID_GRAY,
} from "../../core/enhance/constants";
import { sumU16 } from "./lanes";

let width: usize = 0;
let height: i32 = 0;
/** For each column, the sum of the rows around the current one, as u16. A vector before and after repeats the ends. */
let columns: usize = 0;

/** Sets the image's size, and room for two bytes a column and two more vectors. */
export function chooseContrast(pixels: usize, rows: i32, room: usize): void {
  width = pixels;
  height = rows;
  columns = room + 16;
}

function rowOf(image: usize, y: i32): usize {
  return image + <usize>max(0, min(y, height - 1)) * width;
}

/** Moves the column sums to row `y`, from the row above it. */
function sumColumns(image: usize, y: i32, radius: i32): void {
  const count = width;
  const sums = columns;
  if (y == 0) memory.fill(sums, 0, 2 * count);
  const leaving = rowOf(image, y - radius - 1);
  for (let next = y == 0 ? -radius : y + radius; next <= y + radius; next++) {
    const entering = rowOf(image, next);
    for (let x: usize = 0; x < count; x += 8) {
      const sum = i16x8.add(v128.load(sums + 2 * x), v128.load8x8_u(entering + x));
      v128.store(sums + 2 * x, y == 0 ? sum : i16x8.sub(sum, v128.load8x8_u(leaving + x)));
    }
  }
  v128.store(sums - 16, v128.load16_splat(sums));
  v128.store(sums + 2 * count, v128.load16_splat(sums + 2 * count - 2));
}

// @inline
function sumOfThree(at: usize): v128 {
  return i16x8.add(i16x8.add(v128.load(at), v128.load(at, 2)), v128.load(at, 4));
}

// @inline
function sumOfNine(at: usize): v128 {
  return i16x8.add(i16x8.add(sumOfThree(at), sumOfThree(at + 6)), sumOfThree(at + 12));
}

// @inline
function sumOfFifteen(at: usize): v128 {
  return i16x8.add(sumOfNine(at), i16x8.add(sumOfThree(at + 18), sumOfThree(at + 24)));
}

/** Writes each pixel's difference from the local mean as i16, and the size of that as u8. */
export function findDetail(image: usize, details: usize, sizes: usize): void {
  const weight = i16x8.splat(<i16>MEAN_WEIGHT);
  for (let y = 0, i: usize = 0; y < height; y++) {
    sumColumns(image, y, MEAN_RADIUS);
    for (let at = columns - 2 * MEAN_RADIUS, end = i + width; i < end; i += 8, at += 16) {
      const detail = i16x8.sub(v128.load8x8_u(image + i), i16x8.q15mulr_sat_s(sumOfNine(at), weight));
      const size = i16x8.abs(detail);
      v128.store(details + 2 * i, detail);
      v128.store64_lane(sizes + i, i8x16.narrow_i16x8_u(size, size), 0);
    }
  }
}

/** Single precision truncates exactly here: no quotient in range lies within its rounding of a whole number. */
// @inline
function divide(detail: v128, amplitude: v128): v128 {
  const scaled = f32x4.mul(f32x4.convert_i32x4_s(detail), f32x4.splat(<f32>(CONTRAST_GAIN * AMPLITUDE_AREA)));
  return i32x4.trunc_sat_f32x4_s(f32x4.div(scaled, f32x4.convert_i32x4_s(amplitude)));
}

/** Writes the detail over its local amplitude. */
export function divideDetail(details: usize, sizes: usize, target: usize): void {
  for (let y = 0, i: usize = 0; y < height; y++) {
    sumColumns(sizes, y, AMPLITUDE_RADIUS);
    for (let at = columns - 2 * AMPLITUDE_RADIUS, end = i + width; i < end; i += 8, at += 16) {
      const amplitude = i16x8.add(sumOfFifteen(at), i16x8.splat(<i16>AMPLITUDE_AREA));
      const ratio = i16x8.narrow_i32x4_s(
        divide(v128.load16x4_s(details + 2 * i), i32x4.extend_low_i16x8_u(amplitude)),
        divide(v128.load16x4_s(details + 2 * i, 8), i32x4.extend_high_i16x8_u(amplitude)),
      );
      const bytes = i8x16.max_s(i8x16.narrow_i16x8_s(ratio, ratio), i8x16.splat(<i8>-MAX_CONTRAST));
      v128.store64_lane(target + i, i8x16.add(bytes, i8x16.splat(<i8>MID_GRAY)), 0);
    }
  }
}

/** Writes the sum of each cell as u16, four bytes apart. */
export function sumCells(image: usize, target: usize): void {
  const pitch = width;
  for (let y = 0; y < height; y += CELL) {
    for (let corner = rowOf(image, y), end = corner + pitch; corner < end; corner += CELL, target += 4) {
      let sums = i16x8.splat(0);
      for (let at = corner; at < corner + pitch * CELL; at += pitch) sums = i16x8.add(sums, v128.load8x8_u(at));
      store<u16>(target, sumU16(sums));
    }
  }
}
