/**
 * The definition of every result, as plain synchronous float64 functions.
 *
 * @module
 */
export { type EstimateSettings, estimateSettings, windowStart } from "../core/estimate_plan.ts";
export { contrast } from "./contrast.ts";
export { analyseWindow, cutWindow, estimate, type Wave, type WindowAnalysis } from "./estimate.ts";
export { fft2d, type Signal } from "./fft.ts";
export { hog } from "./hog.ts";
export { matchedFilter } from "./matched_filter.ts";
export { type Bin, findPeaks, powerAt, type Spectrum } from "./peaks.ts";
export { render } from "./render.ts";
export { resize } from "./resize.ts";
export { smqt, smqtCodes } from "./smqt.ts";
