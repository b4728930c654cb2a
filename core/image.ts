import { checkInteger, checkNumber, show } from "./check.ts";

/** The most pixels in an image. A 1000 ppi ten-print card has 64 million. */
export const MAX_PIXELS = 100_000_000;
/** The most pixels on a side of an image. */
export const MAX_SIDE = 32_768;

/** Gray, gray and alpha, RGB, or RGBA. */
export type Channels = 1 | 2 | 3 | 4;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What every operation accepts: interleaved 8-bit channels, row by row, counted from the length of `data`. */
export interface ImageInput extends Size {
  readonly data: Uint8Array | Uint8ClampedArray;
  /** Pixels an inch. */
  readonly dpi?: number;
  /** Pixels an inch downwards, only where that differs from `dpi`. */
  readonly dpiY?: number;
}

/** What every operation returns. */
export interface Image extends ImageInput {
  readonly data: Uint8Array;
  readonly channels: Channels;
}

/** Refuses a size that is not whole, or is past the limits. */
export function checkSize({ width, height }: Size, what = "image"): void {
  checkInteger(`The ${what}'s width`, width, 1, MAX_SIDE);
  checkInteger(`The ${what}'s height`, height, 1, MAX_SIDE);
  if (width * height > MAX_PIXELS) {
    throw new RangeError(`The ${what} must have at most ${MAX_PIXELS / 1e6} megapixels, but is ${width}x${height}`);
  }
}

/** The resolution tags of `image`, to spread into an image of the same scale. */
export function resolutionOf({ dpi, dpiY }: ImageInput): Pick<Image, "dpi" | "dpiY"> {
  if (dpi === undefined) return {};
  return dpiY === undefined ? { dpi } : { dpi, dpiY };
}

/** Checks an image and counts its channels. The result shares the input's pixels. */
export function checkImage(image: ImageInput): Image {
  if (typeof image !== "object" || image === null) {
    throw new TypeError(`An image must be { data, width, height }, but is ${show(image)}`);
  }
  const { data, width, height } = image;
  // By tag, since `instanceof` fails for arrays from another frame or context.
  if (!/^Uint8(Clamped)?Array$/.test(data?.[Symbol.toStringTag])) {
    throw new TypeError(`The image's data must be a Uint8Array or Uint8ClampedArray, but is ${show(data)}`);
  }
  checkSize(image);
  const channels = data.length / (width * height);
  if (channels !== 1 && channels !== 2 && channels !== 3 && channels !== 4) {
    throw new RangeError(
      `A ${width}x${height} image must have 1 to 4 times ${width * height} bytes of data, but has ${data.length}`,
    );
  }
  if (image.dpi !== undefined) checkNumber("The image's dpi", image.dpi, 0);
  return {
    data: new Uint8Array(data.buffer, data.byteOffset, data.length),
    width,
    height,
    channels,
    ...resolutionOf(image),
  };
}

/** Rows `first` up to `end` of an image, sharing its pixels. */
export function rowsOf({ data, width, channels }: Image, first: number, end: number): Image {
  const pitch = width * channels;
  return { data: data.subarray(first * pitch, end * pitch), width, height: end - first, channels };
}

/** A black gray image. */
export function blankGray({ width, height }: Size): Image {
  return { data: new Uint8Array(width * height), width, height, channels: 1 };
}
