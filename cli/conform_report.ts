import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CaseFailure, KernelReport } from "../conformance/mod.ts";
import { encodeImage } from "../io/encode.ts";
import type { Engine } from "../mod.ts";
import type { ConformFlags } from "./conform.ts";
import { count, explain, say } from "./messages.ts";
import { save } from "./save.ts";

/** What was found of one backend or folder. */
export interface Verdict {
  readonly backend?: string;
  readonly adapter?: Engine["adapter"];
  readonly folder?: string;
  /** Why the backend could not be checked. */
  readonly skipped?: string;
  readonly passed?: boolean;
  readonly kernels: (Omit<KernelReport, "failures"> & { readonly failures: Failure[] })[];
}

type Failure = CaseFailure & { pictureFile?: string };

/** One fault mostly fails many cases alike, so only this many a kernel are printed and drawn. */
const SHOWN = 5;

/** Those with a wrong value come first, so that missing files cannot crowd them out. */
function shown(failures: Failure[]): Failure[] {
  return failures.toSorted((a, b) => Number(!a.picture) - Number(!b.picture)).slice(0, SHOWN);
}

/** Saves the difference pictures, and notes each one's path in its failure. The verdict stands even if that fails. */
export async function savePictures({ backend, kernels }: Verdict, { output, force }: ConformFlags): Promise<void> {
  let folder = output;
  for (const { kernel, failures } of kernels) {
    for (const failure of shown(failures)) {
      if (!failure.picture) continue;
      try {
        folder ??= mkdtempSync(join(tmpdir(), "ridgekit-differences-"));
        const path = join(folder, `${[backend, kernel, failure.case].filter(Boolean).join("-")}.png`);
        save(path, await encodeImage(failure.picture()), { replace: force });
        failure.pictureFile = path;
      } catch (error) {
        const exists = (error as NodeJS.ErrnoException).code === "EEXIST";
        say(`warning: ${explain(error)}${exists ? " (--force replaces it)" : ""}`);
      }
    }
  }
}

function row(kernel: string, ...figures: (string | number)[]): string {
  return `  ${kernel.padEnd(10)}${figures.map((figure) => String(figure).padStart(13)).join("")}`.trimEnd();
}

function kernelRow({ kernel, cases, failures, worstError, nearTies, timing }: KernelReport): string {
  const error = worstError === 0 ? 0 : worstError.toExponential(1);
  const speedup = timing ? `${Number(timing.speedup.toPrecision(2))}x` : "";
  return row(kernel, cases, failures.length, error, nearTies, speedup);
}

function* failureLines({ kernel, failures }: Verdict["kernels"][number]): Generator<string> {
  for (const failure of shown(failures)) {
    yield `FAIL ${kernel}/${failure.case}: ${failure.message}`;
    if (failure.picture) yield `     options: ${JSON.stringify(failure.options)}`;
    if (failure.pictureFile) yield `     expected, actual and difference: ${failure.pictureFile}`;
  }
  if (failures.length > SHOWN) yield `FAIL ${kernel}: ${count(failures.length - SHOWN, "more case")}; --json lists all`;
}

/** A verdict in lines for people. */
export function describe({ backend, adapter, folder, skipped, passed, kernels }: Verdict): string[] {
  if (skipped) return [`${backend}: not checked: ${skipped}`];
  const device = adapter ? ` (${adapter.name}${adapter.software ? ", a software adapter" : ""})` : "";
  return [
    `${backend ?? folder}${device}: ${passed ? "agrees with" : "DIFFERS from"} the reference`,
    row("kernel", "cases", "failed", "worst error", "near ties", backend ? "speedup" : ""),
    ...kernels.map(kernelRow),
    ...kernels.flatMap((report) => [...failureLines(report)]),
  ];
}
