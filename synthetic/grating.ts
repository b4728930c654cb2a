import { checkNumber, checkOptionNames } from "../core/check.ts";
import { checkSize, type Image } from "../core/image.ts";

export interface GratingOptions {
  /** Default 64. */
  readonly width?: number;
  /** Default 64. */
  readonly height?: number;
  /** In pixels. Default 9. */
  readonly period?: number;
  /** Along the ridges: radians, counter-clockwise from +x as seen on screen. Default 0, which gives level ridges. */
  readonly angle?: number;
}

/** Straight ridges: a cosine of amplitude 100 about gray 128, darkest at the top left pixel. */
export function grating(options: GratingOptions = {}): Image {
  checkOptionNames("grating", options, ["width", "height", "period", "angle"]);
  const { width = 64, height = 64, period = 9, angle = 0 } = options;
  checkSize({ width, height }, "grating");
  const omega = (2 * Math.PI) / checkNumber("period", period, 2);
  checkNumber("angle", angle, -2 * Math.PI, 2 * Math.PI);
  const [omegaX, omegaY] = [omega * Math.sin(angle), omega * Math.cos(angle)];
  const data = new Uint8Array(width * height);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data[i++] = Math.round(128 - 100 * Math.cos(omegaX * x + omegaY * y));
  }
  return { data, width, height, channels: 1 };
}
