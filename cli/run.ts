import { setImmediate } from "node:timers/promises";
import { checkInteger } from "../core/check.ts";
import { checkRawOptions } from "../io/raw.ts";
import type { CommonFlags } from "./flags.ts";
import { checkUse, EXIT } from "./messages.ts";
import { loadOperation, type OperationName } from "./operation.ts";
import { makePlan, type Plan } from "./plan.ts";
import { Report } from "./report.ts";
import { openRunner, type Runner } from "./runner.ts";
import { sweep } from "./save.ts";
import type { Work } from "./steps.ts";

/** After one of these, every later write would fail too. */
const DISK_ERRORS = ["ENOSPC", "EDQUOT", "EROFS"];

/** Reports the items that are done already or blocked, and returns the rest. */
function workLeft({ items, kept: keptOf }: Plan, report: Report): Work[] {
  return items.flatMap((item) => {
    try {
      const kept = keptOf(item);
      if (kept.length < item.outputs.length) return [{ ...item, kept }];
      report.skip(item);
    } catch (error) {
      report.fail(item, error);
    }
    return [];
  });
}

/** Works until all is done, or until an exit code has been set: by a signal, a closed pipe or a full disk. */
async function workThrough(queue: readonly Work[], runner: Runner, report: Report): Promise<void> {
  let next = 0;
  async function lane(): Promise<void> {
    while (next < queue.length && !process.exitCode) {
      const work = queue[next++];
      const start = performance.now();
      try {
        report.done(work, await runner.process(work), performance.now() - start);
      } catch (error) {
        report.fail(work, error);
        if (DISK_ERRORS.includes((error as NodeJS.ErrnoException).code ?? "")) process.exitCode = EXIT.failed;
      }
      // Work on the main thread never yields by itself, and signals and the progress bar need it to.
      await setImmediate();
    }
  }
  await Promise.all(Array.from({ length: runner.lanes }, lane));
}

/** Runs an image command. */
export async function run(name: OperationName, args: readonly string[], flags: CommonFlags): Promise<void> {
  checkUse(() => checkInteger("--threads", flags.threads ?? 1, 1, 256));
  checkUse(() => flags.raw && checkRawOptions(flags.raw));
  const operation = await loadOperation({ name, flags });
  const plan = await makePlan(args, flags, operation);
  const report = new Report(plan, flags.json);
  if (flags.force || flags.skipExisting) sweep(plan.items.flatMap(({ outputs }) => outputs));

  const queue = workLeft(plan, report);
  if (queue.length > 0) {
    const { format, file } = plan.destination;
    const recipe = { name, flags, format, file };
    const runner = await openRunner({ recipe, operation, items: plan.items, left: queue.length });
    // The images under way are finished. A second signal finds no listener, and ends the process at once.
    for (const signal of queue.length > 1 ? (["SIGINT", "SIGTERM"] as const) : []) {
      process.once(signal, () => (process.exitCode = EXIT[signal]));
    }
    await report.showProgress(queue.length);
    await workThrough(queue, runner, report);
    await runner.close();
  }
  report.end();
  if (report.failed) process.exitCode ||= EXIT.failed;
}
