import type { Hog } from "../../core/hog.ts";
import { type HogOptions, hogSettings } from "../../core/hog_plan.ts";
import type { Size } from "../../core/image.ts";
import { checkUse } from "../messages.ts";
import { type Operation, type Output, pictures } from "../operation.ts";
import { checkResize, resizedPixels } from "./resize.ts";

export function operation(flags: HogOptions & { readonly pictures?: boolean }): Operation<Hog> {
  const { orientations, cellSize, blockSize, norm, size } = flags;
  const options = { orientations, cellSize, blockSize, norm, size };
  const settings = checkUse(() => hogSettings(options));
  if (size) checkResize(size);

  const outputs: Output<Hog>[] = [
    { suffix: ".hog", kind: "array", make: (hog) => hog },
    { suffix: ".hog", kind: "picture", make: async (hog) => (await pictures()).hogPicture(hog, settings.cellSize) },
  ];
  const valuesAPixel = settings.orientations * (settings.blockSize / settings.cellSize) ** 2;
  const work = (input: Size): number => resizedPixels(input, size ?? {}) * Math.max(1, valuesAPixel);
  return {
    kinds: ["array", "picture"],
    outputs: (file) => outputs.filter(({ kind }) => (file ? kind === file : flags.pictures || kind === "array")),
    work,
    pixels: work,
    compute: (engine, image) => engine.hog(image, options),
    facts: ({ shape }) => ({ shape }),
  };
}
