import type { Channels, Image, Size } from "../core/image.ts";
import { corrupt } from "./error.ts";
import type { Resolution } from "./resolution.ts";
import type { Samples } from "./samples.ts";

/** A picture as its file stores it. Every decoder returns one, and {@link toImage} makes it 8 bits and upright. */
export interface Raster extends Size {
  /** Interleaved, row by row, in a buffer of their own that {@link toImage} may overwrite. */
  readonly samples: Samples;
  readonly channels: Channels;
  /** The sample that stands for full brightness or opacity. */
  readonly max: number;
  /** How many bits of a 16-bit sample are in use, if the file says. */
  readonly usedBits?: number;
  /** RGBA colours, if the samples are indices. */
  readonly palette?: Uint8Array;
  readonly whiteIsZero?: boolean;
  /** Whether colours have been multiplied by alpha. */
  readonly premultiplied?: boolean;
  /** The Orientation tag of TIFF and Exif, 1 to 8. */
  readonly orientation?: number;
  readonly resolution?: Resolution;
  readonly pages?: number;
}

const MAX_16 = 0xffff;
/** The depths of sensors whose samples are saved unscaled in 16 bits. */
const SENSOR_BITS = [8, 10, 12, 14, 16];

function colourCount(channels: number): number {
  return channels < 3 ? 1 : 3;
}

/** The white of a 16-bit file. 12-bit data scaled as 16 would be nearly black, with 16 gray levels left. */
function findWhite({ samples, channels, usedBits = 0 }: Raster): number {
  let seen = 0;
  let unlikeHalves = 0;
  for (let channel = 0; channel < colourCount(channels); channel++) {
    for (let i = channel; i < samples.length; i += channels) {
      seen |= samples[i];
      unlikeHalves |= samples[i] ^ (samples[i] >> 8);
    }
  }
  // 8-bit data widened by 257 or by 256 spans all 16 bits, however dark it is.
  if ((unlikeHalves & 0xff) === 0 || (seen & 0xff) === 0) return MAX_16;
  return 2 ** SENSOR_BITS.find((bits) => bits >= usedBits && seen < 2 ** bits)! - 1;
}

function scaleToBytes(raster: Raster, bits: number | undefined): Uint8Array {
  const { samples, channels, max, whiteIsZero } = raster;
  const narrow = samples instanceof Uint8Array;
  if (narrow && max === 255 && !whiteIsZero) return samples;
  const white = max !== MAX_16 ? max : bits === undefined ? findWhite(raster) : 2 ** bits - 1;
  const data = narrow ? samples : new Uint8Array(samples.length);
  for (let channel = 0; channel < channels; channel++) {
    const isColour = channel < colourCount(channels);
    const full = isColour ? white : max;
    const flip = isColour && whiteIsZero ? 255 : 0;
    const levels = new Uint8Array(narrow ? 256 : MAX_16 + 1).fill(255 ^ flip);
    for (let sample = 0; sample < full; sample++) levels[sample] = Math.round((sample * 255) / full) ^ flip;
    for (let i = channel; i < data.length; i += channels) data[i] = levels[samples[i]];
  }
  return data;
}

/** Looks up indices, keeping only the channels that the colours in use need. */
function applyPalette(indices: Samples, palette: Uint8Array): Uint8Array {
  const used = new Uint8Array(2 ** (8 * indices.BYTES_PER_ELEMENT));
  for (let i = 0; i < indices.length; i++) used[indices[i]] = 1;
  const last = used.lastIndexOf(1);
  if (4 * last >= palette.length) throw corrupt(`a pixel uses colour ${last} of a palette of ${palette.length / 4}`);
  let [hasColour, hasAlpha] = [false, false];
  for (let at = 0; at <= 4 * last; at += 4) {
    if (!used[at / 4]) continue;
    hasColour ||= palette[at] !== palette[at + 1] || palette[at] !== palette[at + 2];
    hasAlpha ||= palette[at + 3] !== 255;
  }
  const kept = [...(hasColour ? [0, 1, 2] : [0]), ...(hasAlpha ? [3] : [])];
  const channels = kept.length;
  const data = channels === 1 && indices instanceof Uint8Array ? indices : new Uint8Array(indices.length * channels);
  kept.forEach((part, channel) => {
    for (let i = 0; i < indices.length; i++) data[i * channels + channel] = palette[4 * indices[i] + part];
  });
  return data;
}

function divideByAlpha(data: Uint8Array, channels: number): void {
  for (let at = 0; at < data.length; at += channels) {
    const alpha = data[at + channels - 1];
    if (alpha === 0 || alpha === 255) continue;
    for (let i = at; i < at + channels - 1; i++) data[i] = Math.min(255, Math.round((data[i] * 255) / alpha));
  }
}

/** Applies an Orientation tag from 2 to 8. From 5 up, the stored rows are the picture's columns. */
function turnUpright(stored: Image, orientation: number): Image {
  const { channels, dpi, dpiY } = stored;
  const pitch = stored.width * channels;
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const start = (fromRight ? pitch - channels : 0) + (fromBottom ? stored.data.length - pitch : 0);
  const steps = [fromRight ? -channels : channels, fromBottom ? -pitch : pitch];
  const transposed = orientation >= 5;
  const [stepX, stepY] = transposed ? steps.reverse() : steps;
  const [width, height] = transposed ? [stored.height, stored.width] : [stored.width, stored.height];
  const data = new Uint8Array(stored.data.length);
  for (let y = 0, to = 0; y < height; y++) {
    if (stepX === channels && !transposed) {
      data.set(stored.data.subarray(start + y * stepY, start + y * stepY + pitch), y * pitch);
      continue;
    }
    for (let x = 0, from = start + y * stepY; x < width; x++, from += stepX) {
      for (let channel = 0; channel < channels; channel++) data[to++] = stored.data[from + channel];
    }
  }
  return { ...stored, data, width, height, ...(transposed && dpiY ? { dpi: dpiY, dpiY: dpi } : {}) };
}

/** Makes the 8-bit upright image. `bits` is the caller's word on how much of a 16-bit sample is in use. */
export function toImage(raster: Raster, bits?: number): Image {
  const { width, height, palette, orientation = 1 } = raster;
  const data = palette ? applyPalette(raster.samples, palette) : scaleToBytes(raster, bits);
  const channels = (data.length / (width * height)) as Channels;
  if (raster.premultiplied) divideByAlpha(data, channels);
  const image = { data, width, height, channels, ...raster.resolution };
  return orientation >= 2 && orientation <= 8 ? turnUpright(image, orientation) : image;
}
