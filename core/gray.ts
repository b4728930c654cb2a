import { checkImage, type Image, type ImageInput, resolutionOf } from "./image.ts";

/** BT.601 luma weights in 16-bit fixed point. They sum to 65536, so gray stays as it is. */
const RED = 19595;
const GREEN = 38470;
const BLUE = 7471;

/** Like {@link toGray}, but shares the pixels of an image that is gray already. */
export function asGray(input: ImageInput): Image {
  const image = checkImage(input);
  const { data, width, height, channels } = image;
  if (channels === 1) return image;
  const gray = new Uint8Array(width * height);
  const hasAlpha = channels % 2 === 0;
  for (let i = 0, at = 0; i < gray.length; i++, at += channels) {
    const luma = channels < 3 ? data[at] : (RED * data[at] + GREEN * data[at + 1] + BLUE * data[at + 2] + 32768) >> 16;
    const alpha = hasAlpha ? data[at + channels - 1] : 255;
    gray[i] = alpha === 255 ? luma : 255 - ((((255 - luma) * alpha + 127) / 255) | 0);
  }
  return { data: gray, width, height, channels: 1, ...resolutionOf(image) };
}

/**
 * Makes a new one-channel image: colour by BT.601 luma, transparency laid on white.
 *
 * @example
 * ```ts
 * import { toGray } from "ridgekit";
 *
 * const red = { data: Uint8Array.of(255, 0, 0), width: 1, height: 1 };
 * console.log(toGray(red).data[0]); // 76
 * ```
 */
export function toGray(input: ImageInput): Image {
  const gray = asGray(input);
  return gray.data.buffer === input.data.buffer ? { ...gray, data: gray.data.slice() } : gray;
}
