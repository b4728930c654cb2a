import { type Backend, type Task, uploadImage } from "./backend.ts";
import { checkInteger, checkOptionNames } from "./check.ts";
import { asGray } from "./gray.ts";
import type { Image, ImageInput } from "./image.ts";

/** Eight splits use up an 8-bit code. */
export const MAX_LEVELS = 8;

export interface SmqtOptions {
  /** How often to split at the mean, from 0 (keep the pixels) to 8. Default 8. */
  readonly levels?: number;
}

/** Checks the options of `smqt` and returns the number of levels. */
export function smqtLevels(options: SmqtOptions): number {
  checkOptionNames("smqt", options, ["levels"]);
  return checkInteger("levels", options.levels ?? MAX_LEVELS, 0, MAX_LEVELS);
}

export const smqtTask: Task<{ image: Image; levels: number }> = {
  name: "smqt",
  // Copying the pixels to a thread costs as much as the work, so none is ever worth starting.
  nanoseconds: () => 0,
  run(job, { image, levels }, outputs) {
    const pixels = uploadImage(job, image);
    return job.read((levels === 0 ? pixels : job.smqt(pixels, levels)).data, ...outputs);
  },
};

export async function smqt(backend: Backend, input: ImageInput, options: SmqtOptions = {}): Promise<Image> {
  const levels = smqtLevels(options);
  const image = asGray(input);
  const data = new Uint8Array(image.data.length);
  await backend.run(smqtTask, { image, levels }, [data]);
  return { ...image, data };
}
