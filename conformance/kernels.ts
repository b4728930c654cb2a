import { checkChoice, checkOptionNames, show } from "../core/check.ts";
import { enhanceKernel } from "./enhance.ts";
import { estimateKernel } from "./estimate.ts";
import { hogKernel } from "./hog.ts";
import type { Kernel } from "./kernel.ts";
import { resizeKernel } from "./resize.ts";
import { smqtKernel } from "./smqt.ts";

/** Every kernel that the kit judges. */
export const KERNELS: readonly Kernel[] = [smqtKernel, estimateKernel, resizeKernel, hogKernel, enhanceKernel];

export interface KitOptions {
  /** The kernels to take, by name. Default: all. */
  readonly kernels?: readonly string[];
}

/** The kernels that the options of `operation` name, or undefined if they leave the choice open. */
export function namedKernels(operation: string, options: KitOptions): Kernel[] | undefined {
  checkOptionNames(operation, options, ["kernels"]);
  const names = options.kernels;
  if (names === undefined) return undefined;
  if (!Array.isArray(names) || names.length === 0) {
    throw new TypeError(`kernels must be a list of at least one name, but is ${show(names)}`);
  }
  return [...new Set(names)].map(kernelNamed);
}

export function kernelNamed(name: unknown): Kernel {
  const names = KERNELS.map((kernel) => kernel.name);
  return KERNELS[names.indexOf(checkChoice("The kernel", name, names))];
}
