// The peak search, four ky at a time. Powers are never negative, so their bits compare as integers, which is faster.
import { PITCH } from "../generated/ffts";
import { binOffset, POWER, powerAddress } from "./fft";
import { spreadMaxI32, sumF32 } from "./lanes";

/** All ones for each bin in the band, laid out as the power is. */
const BAND = memory.data(65 * PITCH, 64);
/** The power of each peak in the band and 0 elsewhere, laid out likewise. */
const PEAKS = memory.data(65 * PITCH, 64);

/** The results of the last search. */
export let dominantKx = 0;
export let dominantKy = 0;
export let peakSum: f32 = 0;

export function prepareBand(n: i32, minRadius2: i32, maxRadius2: i32): void {
  for (let kx = -n / 2; kx < n / 2; kx++) {
    for (let ky = 0; ky < n / 2; ky++) {
      const radius2 = kx * kx + ky * ky;
      store<i32>(BAND + binOffset(n, kx, ky), radius2 >= minRadius2 && radius2 <= maxRadius2 ? -1 : 0);
    }
    // Under these neighbours, no bin with ky = 0 and kx <= 0 can be a peak.
    if (kx < 0) store<f32>(powerAddress(n, kx, -1), Infinity);
  }
}

/** Returns the power of the dominant peak, or 0 if there is none. */
// @inline
export function findDominant(n: i32): f32 {
  // To be no less than a neighbour is to be greater than its bits less one, so one comparison serves all eight.
  const one = i32x4.splat(1);
  let sum = f32x4.splat(0);
  let best = 0;
  let bestKy = 0;

  for (let ky = 0; ky < n / 2; ky += 4) {
    let at = binOffset(n, -n / 2, ky);
    let left = i32x4.max_s(
      i32x4.max_s(v128.load(at, POWER - 4), i32x4.sub(v128.load(at, POWER + 4), one)),
      v128.load(at, POWER),
    );
    at += PITCH;
    let centre = v128.load(at, POWER);
    let ends = i32x4.max_s(v128.load(at, POWER - 4), i32x4.sub(v128.load(at, POWER + 4), one));
    let greatest = i32x4.splat(0);
    for (const end = binOffset(n, n / 2, ky); at < end; at += PITCH) {
      const next = v128.load(at, POWER + PITCH);
      const nextEnds = i32x4.max_s(v128.load(at, POWER + PITCH - 4), i32x4.sub(v128.load(at, POWER + PITCH + 4), one));
      const rival = i32x4.max_s(i32x4.max_s(left, ends), i32x4.max_s(nextEnds, i32x4.sub(next, one)));
      const peak = v128.and(centre, i32x4.gt_s(centre, rival));
      const inBand = v128.and(peak, v128.load(at, BAND));
      v128.store(at, inBand, PEAKS);
      sum = f32x4.add(sum, peak);
      greatest = i32x4.max_s(greatest, inBand);
      left = i32x4.max_s(ends, centre);
      centre = next;
      ends = nextEnds;
    }
    const spread = spreadMaxI32(greatest);
    const top = i32x4.extract_lane(spread, 0);
    bestKy = select<i32>(ky + ctz(i32x4.bitmask(i32x4.eq(greatest, spread))), bestKy, top > best);
    best = max(best, top);
  }

  let kx = 1 - n / 2;
  while (load<i32>(PEAKS + binOffset(n, kx, bestKy)) != best) kx++;
  dominantKx = kx;
  dominantKy = bestKy;
  peakSum = sumF32(sum);
  return reinterpret<f32>(best);
}
