// The pipeline for an image that is too large for one task. The result is the same however the image is cut.
import type { Backend, Workload } from "../backend.ts";
import { inBands } from "../bands.ts";
import { estimate } from "../estimate.ts";
import { blankGray, type Image, rowsOf, type Size } from "../image.ts";
import { ridgePeriodOf, surveyOptions } from "../period.ts";
import { CELL } from "./constants.ts";
import { fieldRows, ridgeField, scoreOf } from "./field.ts";
import type { Readings } from "./flow.ts";
import { type Band, bandAround, bandUnder, HALO, type Layout, layoutOf } from "./layout.ts";
import type { EnhanceSettings } from "./options.ts";
import { analyseTask, drawTask, type Findings, nanosecondsOf } from "./tasks.ts";

/** Each band repeats some of its neighbours' work, so a print smaller than this is never shared among threads. */
const MIN_SHARED_PIXELS = 2 ** 19;
/** A band repeats about this many rows of the working image. */
const REPEATED_ROWS = 2 * HALO * CELL;

/** The work in an image whose working scale is `working`. */
export function workOf(source: Size, working = source): Workload {
  const pixels = source.width * source.height;
  return {
    nanoseconds: pixels < MIN_SHARED_PIXELS ? 0 : nanosecondsOf(source),
    overlap: REPEATED_ROWS / working.height,
    bytes: Math.max(pixels, working.width * working.height),
  };
}

/** The rows of the source that a band needs. */
export function sourceOf(image: Image, { source }: Band): Image {
  return rowsOf(image, source.first, source.end);
}

async function analyseInBands(backend: Backend, image: Image, layout: Layout): Promise<Readings> {
  const { width, height } = layout.cells;
  const [omegaX, omegaY, quality] = [0, 1, 2].map(() => new Float32Array(width * height));
  const readings = { omegaX, omegaY, quality, sums: new Uint16Array(2 * width * height) };
  await inBands(backend, { rows: height, ...workOf(image, layout.working) }, async (first, end) => {
    const band = bandAround(layout, { first, end });
    const part = await backend.run(analyseTask, { image: sourceOf(image, band), layout, band }, []);
    for (const name of ["omegaX", "omegaY", "quality", "sums"] as const) {
      const pitch = readings[name].length / height;
      const from = (first - band.cells.first) * pitch;
      readings[name].set(part[name].subarray(from, from + (end - first) * pitch), first * pitch);
    }
  });
  return readings;
}

/** Does what `enhanceTask` does, in bands. */
export async function enhanceInBands(backend: Backend, image: Image, settings: EnhanceSettings): Promise<Findings> {
  const survey = surveyOptions(image);
  const ridgePeriod = settings.ridgePeriod ?? ridgePeriodOf(survey && (await estimate(backend, image, survey)));
  const layout = layoutOf(image, ridgePeriod);
  const field = ridgeField(await analyseInBands(backend, image, layout), layout.cells);
  const pictures = [blankGray(image), blankGray(image)];
  await inBands(backend, { rows: image.height, ...workOf(image, layout.working) }, (first, end) => {
    const band = bandUnder(layout, { first, end });
    const drawing = {
      layout,
      band,
      field: fieldRows(field, band.cells),
      rows: { first, end },
      binary: settings.binary,
    };
    const targets = pictures.map((picture) => rowsOf(picture, first, end).data);
    return backend.run(drawTask, { ...drawing, image: sourceOf(image, band) }, targets);
  });
  return { pictures, ridgePeriod, score: scoreOf(field), field };
}
