// Numbers in the estimator's definition. The AssemblyScript kernels import this file too.

/** Neighbours of a peak count as at least this share of its power, so that their logarithms stay finite. */
export const POWER_FLOOR = 1e-6;
/** The parabola through a peak is at least this curved, so that a flat top cannot throw its vertex far away. */
export const MIN_CURVATURE = 1e-3;
/** A wave of less amplitude than this, in codes, is no wave. */
export const MIN_PEAK = 1e-3;
