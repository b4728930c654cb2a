import { asGray } from "../core/gray.ts";
import type { Image } from "../core/image.ts";
import { MAX_LEVELS, type SmqtOptions, smqtLevels } from "../core/smqt.ts";
import { smqtCodes } from "../reference/smqt.ts";
import { compareArrays } from "./compare.ts";
import { meanTies, noise, paint, ridges, speck } from "./images.ts";
import { type Arrays, type Case, type Kernel, valuesOfImage } from "./kernel.ts";

function cases(): Case<SmqtOptions>[] {
  const of = (name: string, image: Image, levels = MAX_LEVELS): Case<SmqtOptions> => ({
    name,
    image,
    options: { levels },
  });
  const size = { width: 40, height: 21 };
  const worked = [32, 48, 60, 64, 59, 47, 31, 15, 4, 0, 5, 18];
  const everyLevel = Array.from({ length: MAX_LEVELS + 1 }, (_, levels) =>
    of(`ridges-l${levels}`, ridges({ width: 45 + levels, height: 37 }, levels), levels),
  );
  const images = {
    "one-pixel": noise({ width: 1, height: 1 }, 1),
    "one-row": noise({ width: 67, height: 1 }, 2),
    "one-column": noise({ width: 1, height: 67 }, 3),
    black: paint(size, () => 0),
    white: paint(size, () => 255),
    "dark-speck": speck(size, 255, 0),
    "faint-speck": speck(size, 254, 255),
    "mean-ties": meanTies(size),
    "every-gray": paint({ width: 256, height: 3 }, (x) => x),
    "gray-alpha": noise(size, 4, 2),
    rgb: noise(size, 5, 3),
    rgba: noise(size, 6, 4),
    // The sum passes 2^24, where single precision would round the mean up to 255.
    "large-sum": speck({ width: 521, height: 263 }, 255, 254),
  };
  return [
    of(
      "worked-example",
      paint({ width: worked.length, height: 1 }, (x) => worked[x]),
      3,
    ),
    ...everyLevel,
    ...Object.entries(images).map(([name, image]) => of(name, image)),
  ];
}

/** The gray image, and the unshifted codes after each level. */
function stages({ image, options }: Case<SmqtOptions>): Arrays {
  const gray = valuesOfImage(asGray(image));
  const levels = Array.from({ length: smqtLevels(options) }, (_, level) => [
    `level-${level + 1}`,
    { shape: gray.shape, data: smqtCodes(gray.data, level + 1) },
  ]);
  return { gray, ...Object.fromEntries(levels) };
}

export const smqtKernel: Kernel<SmqtOptions> = {
  name: "smqt",
  rule: "Every value is identical.",
  cases,
  run: async (engine, { image, options }) => ({ image: valuesOfImage(await engine.smqt(image, options)) }),
  stages,
  compare: (_, expected, actual) => compareArrays(expected, actual),
};
