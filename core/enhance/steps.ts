// The steps that run in a backend's kernels, each on one band. A small image is a single band.
import type { Contrast, Job, Plane } from "../backend.ts";
import { estimatePlane } from "../estimate.ts";
import { estimateSettings } from "../estimate_plan.ts";
import type { Size } from "../image.ts";
import { type Filter, type Range, sliceTaps, tapsFor } from "../resize_taps.ts";
import { CELL } from "./constants.ts";
import type { Field } from "./field.ts";
import { chooseFilters } from "./filter_bank.ts";
import type { Readings } from "./flow.ts";
import { type Band, type Layout, WINDOW, WORKING_PERIOD } from "./layout.ts";

/** Within one finger the period strays from its mean by up to this factor. */
const PERIOD_SPREAD = 1.7;

const LOCAL_ANALYSIS = estimateSettings({
  window: WINDOW,
  stride: CELL,
  minPeriod: WORKING_PERIOD / PERIOD_SPREAD,
  maxPeriod: WORKING_PERIOD * PERIOD_SPREAD,
});

/** Where a band lies in its print. */
export interface Place {
  readonly layout: Layout;
  readonly band: Band;
}

/** Some rows of an image of `height` rows, from row `first` on. */
interface Rows<H> {
  readonly plane: Plane<H>;
  readonly first: number;
  readonly height: number;
}

/** Makes the rows `wanted` of the whole image resized to `size`. */
function resizeRows<H>(job: Job<H>, from: Rows<H>, size: Size, wanted: Range, filter: Filter): Plane<H> {
  const taps = tapsFor(from.height, size.height, filter);
  const isWhole = from.first === 0 && wanted.end - wanted.first === size.height;
  return job.resize(from.plane, {
    columns: tapsFor(from.plane.width, size.width, filter),
    rows: isWhole ? taps : sliceTaps(taps, wanted, from.first),
    coarse: filter !== "triangle",
    weightByAlpha: false,
  });
}

/** Takes a band's source rows to the working scale. */
export function scale<H>(job: Job<H>, plane: Plane<H>, { layout, band }: Place): Plane<H> {
  const rows = { plane, first: band.source.first, height: layout.source.height };
  return resizeRows(job, rows, layout.working, band.working, "triangle");
}

/** The local analysis, read back in one round trip. */
export async function analyse<H>(job: Job<H>, contrast: Contrast<H>): Promise<Readings> {
  const sums = new Uint16Array((2 * contrast.image.width * contrast.image.height) / CELL ** 2);
  const [{ omegaX, omegaY, quality }] = await Promise.all([
    estimatePlane(job, contrast.image, LOCAL_ANALYSIS),
    job.read(contrast.sums, sums),
  ]);
  return { omegaX, omegaY, quality, sums };
}

/** What to draw. `field` has the band's rows of cells. */
export interface Drawing extends Place {
  readonly field: Field;
  /** The rows of the result to make. */
  readonly rows: Range;
  readonly binary: boolean;
}

/** Filters along the field, goes back to the source's scale, and fills the two outputs: the image and the mask. */
export async function draw<H>(
  job: Job<H>,
  contrast: Plane<H>,
  { layout, band, field, rows, binary }: Drawing,
  [imageRows, maskRows]: readonly ArrayBufferView[],
): Promise<void> {
  const enlarge = (from: Rows<H>): Plane<H> => resizeRows(job, from, layout.source, rows, "center");
  const response = job.matchedFilter(contrast, chooseFilters(field));
  const depth: Plane<H> = { data: job.upload(field.depth), width: field.width, height: field.height, channels: 1 };
  const { image, mask } = job.render(
    enlarge({ plane: response, first: band.working.first, height: layout.working.height }),
    enlarge({ plane: depth, first: band.cells.first, height: layout.cells.height }),
    binary,
  );
  await Promise.all([job.read(image, imageRows), job.read(mask, maskRows)]);
}
