/**
 * Cases and rules that prove an implementation of the kernels right, in this process or through files.
 *
 * @module
 */
export { checkResults, type ReadFile } from "./check.ts";
export { conform, type ConformOptions, type Subject } from "./conform.ts";
export { compareEstimates, type EstimateResult } from "./estimate.ts";
export { exportCases, type ExportedFile } from "./export.ts";
export type { Arrays, Case, Comparison, Failure, Kernel, Values } from "./kernel.ts";
export { KERNELS, type KitOptions } from "./kernels.ts";
export type { Manifest } from "./manifest.ts";
export type { CaseFailure, KernelReport, Report, Timing } from "./report.ts";
