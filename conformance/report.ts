import type { Image } from "../core/image.ts";
import { differencePicture } from "../pictures/difference.ts";
import { judge, refusal, type Vector } from "./judge.ts";
import type { Arrays, Comparison, Failure, Values } from "./kernel.ts";

export interface CaseFailure extends Failure {
  readonly case: string;
  readonly options: object;
  /** Draws expected, actual and their difference side by side. Absent if there were no values to compare. */
  picture?(): Image;
}

/** The best of a few warm runs of one case. */
export interface Timing {
  readonly case: string;
  readonly milliseconds: number;
  readonly referenceMilliseconds: number;
  readonly speedup: number;
}

export interface KernelReport {
  readonly kernel: string;
  /** What agreement means for this kernel. */
  readonly rule: string;
  cases: number;
  /** The greatest finite error met outside the near ties. */
  worstError: number;
  /** How many cells were excused as near ties. */
  nearTies: number;
  /** The first fault of each case that has one. */
  readonly failures: CaseFailure[];
  timing?: Timing;
}

export interface Report {
  /** Whether every case agrees. */
  readonly passed: boolean;
  readonly kernels: KernelReport[];
}

function pictureOf({ shape, data }: Values, actual: Values): Image {
  const [height, width] = [1, 1, ...shape.slice(0, 2)].slice(-2);
  return differencePicture(data, actual.data, { width, height });
}

/** Judges what `resultOf` gives for each vector. If it throws, that case fails and the rest go on. */
export async function judgeAll<V extends Vector>(
  vectors: AsyncIterable<V>,
  resultOf: (vector: V) => Promise<Arrays>,
): Promise<Report> {
  const reports = new Map<string, KernelReport>();
  for await (const vector of vectors) {
    const { kernel, input, expected } = vector;
    const { name, rule } = kernel;
    const report = reports.get(name) ?? { kernel: name, rule, cases: 0, worstError: 0, nearTies: 0, failures: [] };
    reports.set(name, report);

    let actual: Arrays = {};
    const { worstError, nearTies, failure }: Comparison = await resultOf(vector).then(
      (result) => judge(kernel, input, expected, (actual = result)),
      (error: unknown) => refusal(error instanceof Error ? error.message : String(error)),
    );
    report.cases++;
    report.nearTies += nearTies;
    if (Number.isFinite(worstError)) report.worstError = Math.max(report.worstError, worstError);
    if (failure) {
      const { output } = failure;
      const drawn = output !== undefined && { picture: () => pictureOf(expected[output], actual[output]) };
      report.failures.push({ case: input.name, options: input.options, ...failure, ...drawn });
    }
  }
  const kernels = [...reports.values()];
  return { passed: kernels.every(({ failures }) => failures.length === 0), kernels };
}
