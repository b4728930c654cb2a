// Draws the result and its mask, sixteen pixels at a time. The loop reads and writes up to a vector too far.
import { EDGE_DEPTH, FADE_DEPTH, FULL_RESPONSE, MID_GRAY } from "../../core/enhance/constants";

/** How far eight pixels are below white. */
// @inline
function darkness(t: v128, fade: v128): v128 {
  // 128 (3u - u^3) / 2 with u = t / 64, as a product that `q15mulr` divides by 2^15 and rounds.
  const slope = i16x8.sub(i16x8.splat(<i16>(3 * FULL_RESPONSE * FULL_RESPONSE)), i16x8.mul(t, t));
  const ink = i16x8.sub(i16x8.splat(128), i16x8.q15mulr_sat_s(i16x8.shl(t, 3), slope));
  return i16x8.shr_u(i16x8.mul(ink, fade), 8);
}

/** Writes `count` pixels to `image` and to `mask`. */
export function render(response: usize, depth: usize, count: usize, binary: bool, image: usize, mask: usize): void {
  const limit = i8x16.splat(<i8>FULL_RESPONSE);
  for (let i: usize = 0; i < count; i += 16) {
    const signed = i8x16.sub(v128.load(response + i), i8x16.splat(<i8>MID_GRAY));
    const inside = i8x16.sub_sat_u(v128.load(depth + i), i8x16.splat(<i8>EDGE_DEPTH));
    const onFinger = i8x16.ne(inside, i8x16.splat(0));
    v128.store(mask + i, onFinger);
    if (binary) {
      v128.store(image + i, v128.not(v128.and(onFinger, i8x16.lt_s(signed, i8x16.splat(0)))));
      continue;
    }
    const t = i8x16.max_s(i8x16.min_s(signed, limit), i8x16.neg(limit));
    let fade = inside;
    for (let full = FADE_DEPTH; full < 256; full *= 2) fade = i8x16.add_sat_u(fade, fade);
    const low = darkness(i16x8.extend_low_i8x16_s(t), i16x8.extend_low_i8x16_u(fade));
    const high = darkness(i16x8.extend_high_i8x16_s(t), i16x8.extend_high_i8x16_u(fade));
    v128.store(image + i, v128.not(i8x16.narrow_i16x8_u(low, high)));
  }
}
