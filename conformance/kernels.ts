import { estimateKernel } from "./estimate.ts";
import type { Kernel } from "./kernel.ts";
import { smqtKernel } from "./smqt.ts";

/** Every kernel that the kit judges. */
export const KERNELS: readonly Kernel[] = [smqtKernel, estimateKernel];
