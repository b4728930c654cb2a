import { type Task, uploadImage } from "../backend.ts";
import { estimatePlane } from "../estimate.ts";
import { estimateSettings } from "../estimate_plan.ts";
import { blankGray, type Image, type Size } from "../image.ts";
import { ridgePeriodOf, surveyOptions } from "../period.ts";
import { type Field, ridgeField, scoreOf } from "./field.ts";
import { chooseFilters } from "./filter_bank.ts";
import type { Readings } from "./flow.ts";
import { bandAround, layoutOf } from "./layout.ts";
import type { EnhanceSettings } from "./options.ts";
import { analyse, draw, type Drawing, type Place, scale } from "./steps.ts";

/** About how long one WASM thread takes over the whole pipeline. */
export function nanosecondsOf({ width, height }: Size): number {
  return 25 * width * height;
}

/** What the pipeline finds. */
export interface Findings {
  /** The enhanced image and its mask. */
  readonly pictures: readonly Image[];
  readonly ridgePeriod: number;
  readonly score: number;
  /** Only if the maps or the stages are wanted. */
  readonly field?: Field;
}

/** The whole pipeline on one print, which goes to the backend once. */
export const enhanceTask: Task<{ image: Image; settings: EnhanceSettings }, Findings> = {
  name: "enhance",
  nanoseconds: ({ image }) => nanosecondsOf(image),
  warmUpNanoseconds: 300e6,
  async run(job, { image, settings }) {
    const source = uploadImage(job, image);
    const survey = surveyOptions(image);
    const ridgePeriod =
      settings.ridgePeriod ?? ridgePeriodOf(survey && (await estimatePlane(job, source, estimateSettings(survey))));
    const layout = layoutOf(image, ridgePeriod);
    const band = bandAround(layout, { first: 0, end: layout.cells.height });
    const contrast = job.contrast(scale(job, source, { layout, band }));
    const field = ridgeField(await analyse(job, contrast), layout.cells);
    const rows = { first: 0, end: image.height };
    const pictures = [blankGray(image), blankGray(image)];
    await draw(
      job,
      contrast.image,
      { layout, band, field, rows, binary: settings.binary },
      pictures.map(({ data }) => data),
    );
    return {
      pictures,
      ridgePeriod,
      score: scoreOf(field),
      field: settings.maps || settings.stages ? field : undefined,
    };
  },
};

/** The first half of the pipeline, on a band of a large image. */
export const analyseTask: Task<Place & { image: Image }, Readings> = {
  name: "enhance: analyse",
  nanoseconds: ({ image }) => nanosecondsOf(image) / 2,
  run: (job, input) => analyse(job, job.contrast(scale(job, uploadImage(job, input.image), input))),
};

/** The second half. Working out the contrast again costs less than keeping it. */
export const drawTask: Task<Drawing & { image: Image }> = {
  name: "enhance: draw",
  nanoseconds: ({ image }) => nanosecondsOf(image) / 2,
  run: (job, input, outputs) =>
    draw(job, job.contrast(scale(job, uploadImage(job, input.image), input)).image, input, outputs),
};

/** Reads back a band's three images at the working scale, which otherwise never leave the backend. */
export const stagesTask: Task<Place & { image: Image; field: Field }> = {
  name: "enhance: stages",
  nanoseconds: ({ image }) => nanosecondsOf(image) / 2,
  async run(job, input, outputs) {
    const scaled = scale(job, uploadImage(job, input.image), input);
    const contrast = job.contrast(scaled).image;
    const planes = [scaled, contrast, job.matchedFilter(contrast, chooseFilters(input.field))];
    await Promise.all(planes.map(({ data }, i) => job.read(data, outputs[i])));
  },
};
