import { Command, Option } from "commander";
import type { BackendName } from "../core/backend.ts";
import { BACKENDS } from "./flags.ts";

export interface ConformFlags {
  readonly backend: BackendName | "auto";
  readonly kernel?: string[];
  readonly export?: string;
  readonly check?: string;
  readonly output?: string;
  readonly force?: boolean;
  readonly tuning?: string;
  readonly json?: boolean;
}

const HELP = `
Examples:
  ridgekit conform
  ridgekit conform --backend gpu --json
  ridgekit conform --export cases/
  ridgekit conform --check cases/ --kernel estimate -o differences/`;

/** `ridgekit conform`. The kit loads only when it runs. */
export function conformCommand(): Command {
  const files = ["export", "check"];
  const append = (names: string, earlier: string[] = []): string[] => [...earlier, ...names.split(",")];
  const options = [
    new Option("--backend <name>", "which to check; auto takes WASM, and the GPU if there is one")
      .choices(BACKENDS)
      .default("auto")
      .conflicts(files),
    new Option("--kernel <names>", "take only these kernels, as in smqt,estimate").argParser(append),
    new Option("--export <folder>", "write inputs, expected results and intermediates for another program"),
    new Option("--check <folder>", "judge the results that it wrote into that folder").conflicts("export"),
    new Option("-o, --output <folder>", "for difference pictures (default: a new temporary one)").conflicts("export"),
    new Option("-f, --force", "replace existing difference pictures").conflicts("export"),
    new Option("--tuning <file>", "a GPU profile from `ridgekit tune`").conflicts(files),
    new Option("--json", "print JSON"),
  ];
  const command = new Command("conform")
    .description("check this machine's backends, or another program, against the reference")
    .addHelpText("after", HELP)
    .action(async (flags) => (await import("./conform_run.ts")).runConform(flags));
  for (const option of options) command.addOption(option);
  return command;
}
