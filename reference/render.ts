import { EDGE_DEPTH, FADE_DEPTH, FULL_RESPONSE, MID_GRAY } from "../core/enhance/constants.ts";

/** How much ink a response gets, from 0 to 256, by the S-curve (3t - t^3) / 2. */
function inkOf(response: number): number {
  const t = Math.max(-1, Math.min((response - MID_GRAY) / FULL_RESPONSE, 1));
  return 128 - Math.round((128 * (3 * t - t * t * t)) / 2);
}

/** Draws a filter response as dark ridges on white, which fade out towards the mask's edge, and draws the mask. */
export function render(
  response: Uint8Array,
  depth: Uint8Array,
  binary: boolean,
): { readonly image: Uint8Array; readonly mask: Uint8Array } {
  const mask = depth.map((value) => (value > EDGE_DEPTH ? 255 : 0));
  const image = response.map((value, i) => {
    if (binary) return value < MID_GRAY ? 255 - mask[i] : 255;
    const fade = Math.max(0, Math.min((256 * (depth[i] - EDGE_DEPTH)) / FADE_DEPTH, 255));
    return 255 - Math.floor((inkOf(value) * fade) / 256);
  });
  return { image, mask };
}
