// Seeded inputs for the cases.
import type { Channels, Image, Size } from "../core/image.ts";
import { seededRandom } from "../core/random.ts";
import { syntheticPrint } from "../synthetic/mod.ts";

/** A gray image whose pixels are `valueAt(x, y)`. */
export function paint({ width, height }: Size, valueAt: (x: number, y: number) => number): Image {
  const data = new Uint8Array(width * height).map((_, i) => valueAt(i % width, Math.floor(i / width)));
  return { data, width, height, channels: 1 };
}

/** White noise in every channel. */
export function noise({ width, height }: Size, seed: number, channels: Channels = 1): Image {
  const random = seededRandom(seed);
  return { data: new Uint8Array(width * height * channels).map(() => 256 * random()), width, height, channels };
}

/** Curved, grainy ridges that fill the image, or the share `coverage` of it. */
export function ridges({ width, height }: Size, seed: number, coverage = 3): Image {
  const { data } = syntheticPrint({ width, height, seed, coverage, period: 7, noise: 0.3 }).image;
  return { data, width, height, channels: 1 };
}

/** One pixel of `ink`, a little off the centre of a sheet of `paper`. */
export function speck(size: Size, paper: number, ink: number): Image {
  const [left, top] = [(size.width >> 1) + 2, (size.height >> 1) - 3];
  return paint(size, (x, y) => (x === left && y === top ? ink : paper));
}

/** Slanted stripes of three evenly spaced grays. In any 8 columns, half the pixels equal the mean, which is a tie. */
export function meanTies(size: Size): Image {
  return paint(size, (x, y) => [60, 120, 180, 120][((x + y) >> 1) % 4]);
}
