/**
 * Seeded synthetic fingerprints whose direction, period, mask and minutiae are known.
 *
 * @module
 */
export type { Pattern, Singularity } from "./flow.ts";
export { grating, type GratingOptions } from "./grating.ts";
export type { Minutia } from "./minutiae.ts";
export type { PrintOptions } from "./options.ts";
export { syntheticPrint, type SyntheticPrint, type Truth } from "./print.ts";
export { samplePrint, syntheticSlap } from "./samples.ts";
