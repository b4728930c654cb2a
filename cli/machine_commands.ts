import { Command, Option } from "commander";
import { BACKENDS } from "./flags.ts";

/** The commands that look at this machine and take no images. */
export function machineCommands(): Command[] {
  return [
    new Command("tune")
      .description("time the GPU kernels' workgroup shapes, and make a profile of the fastest")
      .option("-o, --output <path>", "save the profile: a file, or a folder for tuning.json")
      .option("-f, --force", "replace an existing profile")
      .addOption(new Option("--backend <name>", "either one tunes the GPU").choices(["auto", "gpu"]))
      .option("--json", "print the profile instead of the table")
      .addHelpText("after", "\nExamples:\n  ridgekit tune\n  ridgekit tune -o gpu.json")
      .action(async (flags) => (await import("./tune.ts")).tune(flags)),
    new Command("info")
      .description("show which backends work here, and why one does not")
      .addOption(new Option("--backend <name>", "try only this one").choices(BACKENDS))
      .option("--json", "print JSON")
      .addHelpText("after", "\nExamples:\n  ridgekit info\n  ridgekit info --backend gpu --json")
      .action(async (flags) => (await import("./info.ts")).info(flags)),
  ];
}
