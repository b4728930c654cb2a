/**
 * Cases and rules that prove an implementation of the kernels right.
 *
 * @module
 */
export { compareEstimates, type EstimateResult } from "./estimate.ts";
export type { Arrays, Case, Comparison, Failure, Kernel, Values } from "./kernel.ts";
export { KERNELS } from "./kernels.ts";
