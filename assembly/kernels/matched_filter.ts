// The matched filter. Four neighbours share each row of taps, and `dot` does eight multiplications at once.
import {
  BLOCK,
  FILTER_PITCH,
  FILTER_RADIUS,
  FILTER_TAPS,
  MID_GRAY,
  NO_FILTER,
  TAP_BITS,
} from "../../core/enhance/constants";

let width: usize = 0;
let height: usize = 0;
/** The image as i16 about zero, in a frame of zeros as wide as a filter's radius. */
let padded: usize = 0;
let pitch: usize = 0;

/** Copies an image into `room`, which has `FILTER_PITCH` more rows and columns than it, at two bytes a value. */
export function padForFilter(image: usize, columns: usize, rows: usize, room: usize): void {
  width = columns;
  height = rows;
  padded = room;
  pitch = 2 * (columns + FILTER_PITCH);
  memory.fill(room, 0, pitch * (rows + FILTER_PITCH));
  for (let y: usize = 0; y < rows; y++) {
    let to = room + (y + FILTER_RADIUS) * pitch + 2 * FILTER_RADIUS;
    for (const end = image + columns; image < end; image += 8, to += 16) {
      v128.store(to, i16x8.sub(v128.load8x8_u(image), i16x8.splat(<i16>MID_GRAY)));
    }
  }
}

// @inline
function addRow(sums: v128, at: usize, left: v128, right: v128): v128 {
  const row = i32x4.add(i32x4.dot_i16x8_s(v128.load(at), left), i32x4.dot_i16x8_s(v128.load(at, 16), right));
  return i32x4.add(sums, row);
}

/** The sums of neighbouring lanes: two of `a`, then two of `b`. */
// @inline
function addPairs(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.shuffle(a, b, 0, 2, 4, 6), i32x4.shuffle(a, b, 1, 3, 5, 7));
}

/** The responses of four pixels in a row, as bytes. `at` is under the first one's top left tap. */
// @inline
function filterFour(at: usize, step: usize, taps: usize): i32 {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (const end = taps + 2 * FILTER_TAPS; taps < end; taps += 2 * FILTER_PITCH, at += step) {
    const left = v128.load(taps);
    const right = v128.load(taps, 16);
    a = addRow(a, at, left, right);
    b = addRow(b, at + 2, left, right);
    c = addRow(c, at + 4, left, right);
    d = addRow(d, at + 6, left, right);
  }
  const offset = i32x4.splat((2 * MID_GRAY + 1) << (TAP_BITS - 1));
  const grays = i32x4.shr_s(i32x4.add(addPairs(addPairs(a, b), addPairs(c, d)), offset), TAP_BITS);
  const halves = i16x8.narrow_i32x4_s(grays, grays);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
}

/** Filters the padded image. `filters` has an i32 for each block. */
export function matchedFilter(bank: usize, filters: usize, target: usize): void {
  const step = pitch;
  memory.fill(target, <u8>MID_GRAY, width * height);
  for (let top: usize = 0; top < height; top += BLOCK) {
    for (let x: usize = 0; x < width; x += BLOCK, filters += 4) {
      const filter = load<i32>(filters);
      if (filter == NO_FILTER) continue;
      const taps = bank + <usize>filter * 2 * FILTER_TAPS;
      for (let y = top; y < top + BLOCK; y++) {
        store<i32>(target + y * width + x, filterFour(padded + y * step + 2 * x, step, taps));
      }
    }
  }
}
