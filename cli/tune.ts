import { join } from "node:path";
import type { TuningProfile } from "../gpu/tuning.ts";
import { createEngine } from "../mod.ts";
import { say, UsageError } from "./messages.ts";
import { look, STANDARD } from "./paths.ts";
import { save } from "./save.ts";

interface TuneFlags {
  readonly output?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

function printTable({ adapter, shapes, timings }: Required<TuningProfile>): void {
  const row = (kernel: string, shape: string, time: string, note = ""): void =>
    console.log(`${kernel.padEnd(16)}${shape.padEnd(8)}${time.padStart(10)}  ${note}`.trimEnd());
  console.log(adapter);
  row("kernel", "shape", "ms");
  timings.forEach(({ kernel, shape, milliseconds }, index) => {
    const notes = [
      ...(kernel === timings[index - 1]?.kernel ? [] : ["default"]),
      ...(String(shape) === String(shapes[kernel]) ? ["fastest"] : []),
    ];
    row(kernel, shape.join("x"), milliseconds.toFixed(3), notes.join(", "));
  });
}

/** `ridgekit tune`. */
export async function tune({ output, force, json }: TuneFlags): Promise<void> {
  let path = output === STANDARD ? undefined : output;
  if (path && (/[/\\]$/.test(path) || look(path)?.isDirectory())) path = join(path, "tuning.json");
  const found = path ? look(path) : undefined;
  if (found && !found.isFile()) throw new UsageError(`${path} is not a plain file; for standard output, give -o -`);
  if (found && !force) throw new UsageError(`${path} exists; --force replaces it`);

  const engine = await createEngine({ backend: "gpu" });
  if (engine.adapter?.software) say("note: this is a software adapter, whose times say nothing of a GPU");
  const profile = await engine.tune().finally(() => engine.dispose());
  if (json || output === STANDARD) console.log(JSON.stringify(profile));
  else printTable(profile);
  if (path) save(path, Buffer.from(`${JSON.stringify(profile, null, 2)}\n`), { replace: force });
  if (!json && output !== STANDARD) say(path ? `Use it with --tuning ${path}` : "Give -o FILE to save the profile.");
}
