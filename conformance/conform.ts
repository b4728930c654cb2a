import { checkBoolean, checkOptionNames } from "../core/check.ts";
import type { Engine } from "../engine/engine.ts";
import { expectedOf, referenceVectors } from "./judge.ts";
import type { Arrays, Case, Kernel } from "./kernel.ts";
import { KERNELS, type KitOptions, namedKernels } from "./kernels.ts";
import { judgeAll, type Report, type Timing } from "./report.ts";

/** Any object with some of the engine's methods. They may be synchronous. */
export type Subject = {
  readonly [Name in keyof Engine]?: Engine[Name] extends (...inputs: infer Inputs) => infer Result
    ? (...inputs: Inputs) => Result | Awaited<Result>
    : Engine[Name];
};

/** Enough to see past one pause of the collector or the compiler. */
const TIMED_RUNS = 3;

/** Runs a case on a copy, so that a subject cannot alter what it is judged by. */
async function runOn(subject: Subject, kernel: Kernel, input: Case): Promise<Arrays> {
  const copy = structuredClone(input);
  const result = await kernel.run(subject as Engine, copy);
  if (input.image.data.some((value, i) => value !== copy.image.data[i])) throw new Error("The input was changed");
  return result;
}

async function bestTime(run: () => Promise<unknown>, runs: number): Promise<number> {
  let best = Infinity;
  for (let i = 0; i < runs; i++) {
    const start = performance.now();
    await run();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** Times the case that takes the reference longest, since the small ones show only the cost of a call. */
async function timeKernel(subject: Subject, kernel: Kernel): Promise<Timing> {
  const cases = kernel.cases();
  const times: number[] = [];
  for (const input of cases) times.push(await bestTime(() => expectedOf(kernel, input), 1));
  const input = cases[times.indexOf(Math.max(...times))];
  const referenceMilliseconds = await bestTime(() => expectedOf(kernel, input), TIMED_RUNS);
  const milliseconds = await bestTime(() => kernel.run(subject as Engine, input), TIMED_RUNS);
  return { case: input.name, milliseconds, referenceMilliseconds, speedup: referenceMilliseconds / milliseconds };
}

export interface ConformOptions extends KitOptions {
  /** Whether to time each kernel that passes against the reference. Default false. */
  readonly timing?: boolean;
}

/**
 * Runs the cases on a subject and judges its results. Unless `kernels` names some, it takes each kernel for which the
 * subject has a method.
 *
 * @example
 * ```ts
 * import { createEngine } from "ridgekit";
 * import { conform } from "ridgekit/conformance";
 *
 * const engine = await createEngine({ backend: "wasm" });
 * const { passed, kernels } = await conform(engine, { kernels: ["smqt"] });
 * console.log(passed, kernels[0].worstError); // true 0
 * engine.dispose();
 * ```
 */
export async function conform(subject: Subject, options: ConformOptions = {}): Promise<Report> {
  checkOptionNames("conform", options, ["kernels", "timing"]);
  const timing = checkBoolean("timing", options.timing ?? false);
  const has = ({ name }: Kernel): boolean => typeof subject?.[name as keyof Subject] === "function";
  const kernels = namedKernels("conform", { kernels: options.kernels }) ?? KERNELS.filter(has);
  const lacking = kernels.length === 0 ? KERNELS : kernels.filter((kernel) => !has(kernel));
  if (lacking.length > 0) {
    throw new TypeError(`The subject has no method ${lacking.map(({ name }) => name).join(" or ")}`);
  }
  const report = await judgeAll(referenceVectors(kernels), ({ kernel, input }) => runOn(subject, kernel, input));
  for (const [i, entry] of report.kernels.entries()) {
    if (timing && entry.failures.length === 0) entry.timing = await timeKernel(subject, kernels[i]);
  }
  return report;
}
