import { engineOn } from "../engine/engine.ts";
import { referenceBackend } from "../reference/backend.ts";
import { shapeFailure } from "./compare.ts";
import type { Arrays, Case, Comparison, Kernel } from "./kernel.ts";

/** What the reference gives for a case. */
export function expectedOf<Options>(kernel: Kernel<Options>, input: Case<Options>): Promise<Arrays> {
  return kernel.run(engineOn(referenceBackend()), input);
}

/** A case with its expected result. */
export interface Vector {
  readonly kernel: Kernel;
  readonly input: Case;
  readonly expected: Arrays;
}

/** Each case of each kernel, with what the reference gives for it. */
export async function* referenceVectors(kernels: readonly Kernel[]): AsyncGenerator<Vector> {
  for (const kernel of kernels) {
    for (const input of kernel.cases()) yield { kernel, input, expected: await expectedOf(kernel, input) };
  }
}

/** A comparison that never got as far as the values. */
export function refusal(message: string): Comparison {
  return { worstError: NaN, nearTies: 0, failure: { message } };
}

/** Judges a result: first its names and shapes, then its values by the kernel's rule. */
export function judge<Options>(
  kernel: Kernel<Options>,
  input: Case<Options>,
  expected: Arrays,
  actual: Arrays,
): Comparison {
  const failure = shapeFailure(expected, actual);
  return failure ? refusal(failure.message) : kernel.compare(input, expected, actual);
}
