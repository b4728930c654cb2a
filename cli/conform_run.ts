import { namedKernels } from "../conformance/kernels.ts";
import { checkResults, conform, exportCases } from "../conformance/mod.ts";
import type { BackendName } from "../core/backend.ts";
import { createEngine, type Engine, type TuningProfile } from "../mod.ts";
import type { ConformFlags } from "./conform.ts";
import { folderReader, writeFolder } from "./conform_folder.ts";
import { describe, savePictures, type Verdict } from "./conform_report.ts";
import { checkUse, count, EXIT, explain, printable, UsageError } from "./messages.ts";
import { readProfile } from "./text.ts";

async function runExport(folder: string, { kernel, json }: ConformFlags): Promise<void> {
  const files = await writeFolder(folder, exportCases({ kernels: kernel }));
  const line = `Wrote ${count(files, "file")} to ${folder}. Its README.md says what to do next.`;
  console.log(printable(json ? JSON.stringify({ folder, files }) : line));
}

async function checkFolder(folder: string, { kernel }: ConformFlags): Promise<Verdict> {
  const report = await checkResults(folderReader(folder), { kernels: kernel }).catch((cause) => {
    throw new UsageError(`Cannot check ${folder}: ${explain(cause)}`, { cause });
  });
  return { folder, ...report };
}

async function checkBackend(backend: BackendName, flags: ConformFlags, tuning?: TuningProfile): Promise<Verdict> {
  let engine: Engine;
  try {
    engine = await createEngine({ backend, tuning });
  } catch (error) {
    // A machine need have no GPU, unless the user has asked about it.
    if (backend !== "gpu" || flags.backend === "gpu" || tuning) throw error;
    return { backend, skipped: explain(error), kernels: [] };
  }
  try {
    return { backend, adapter: engine.adapter, ...(await conform(engine, { kernels: flags.kernel, timing: true })) };
  } finally {
    engine.dispose();
  }
}

async function* verdicts(flags: ConformFlags): AsyncGenerator<Verdict> {
  if (flags.check !== undefined) return yield await checkFolder(flags.check, flags);
  const tuning = flags.tuning === undefined ? undefined : await readProfile(flags.tuning);
  if (flags.backend === "auto") yield await checkBackend("wasm", flags);
  yield await checkBackend(flags.backend === "auto" ? "gpu" : flags.backend, flags, tuning);
}

/** Does what the flags of `ridgekit conform` ask. */
export async function runConform(flags: ConformFlags): Promise<void> {
  checkUse(() => namedKernels("conform", { kernels: flags.kernel }));
  if (flags.export !== undefined) return runExport(flags.export, flags);
  const results: Verdict[] = [];
  for await (const verdict of verdicts(flags)) {
    await savePictures(verdict, flags);
    results.push(verdict);
    if (!flags.json) for (const line of describe(verdict)) console.log(printable(line));
  }
  const passed = results.every((verdict) => verdict.passed !== false);
  if (flags.json) console.log(printable(JSON.stringify({ passed, results })));
  if (!passed) process.exitCode = EXIT.failed;
}
