import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Image, toGray } from "../mod.ts";
import { decodeImage } from "../io/mod.ts";
import { syntheticPrint } from "../synthetic/mod.ts";

/** Sizes that common sensors give. */
const SYNTHETIC_SIZES = [
  [300, 300],
  [256, 364],
  [448, 478],
  [240, 320],
  [388, 374],
  [296, 560],
  [300, 300],
  [288, 384],
];

/** The image files under the folders, in order. */
export function printFiles(folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => /\.(tiff?|png|pgm|bmp)$/i.test(name))
      .sort()
      .map((name) => join(folder, name)),
  );
}

/** The prints under the folders or, with no folder, synthetic ones of mixed sizes. */
export async function loadPrints(folders: readonly string[]): Promise<Image[]> {
  if (folders.length === 0) {
    return [...SYNTHETIC_SIZES, ...SYNTHETIC_SIZES].map(
      ([width, height], seed) => syntheticPrint({ seed, width, height, noise: 0.3 }).image,
    );
  }
  return Promise.all(printFiles(folders).map(async (name) => toGray(await decodeImage(readFileSync(name), { name }))));
}
