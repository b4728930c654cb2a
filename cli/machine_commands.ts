import { Command } from "commander";

/** The commands that look at this machine and take no images. */
export function machineCommands(): Command[] {
  return [
    new Command("info")
      .description("show which backends work here, and why one does not")
      .option("--json", "print JSON")
      .addHelpText("after", "\nExamples:\n  ridgekit info\n  ridgekit info --json")
      .action(async (flags) => (await import("./info.ts")).info(flags)),
  ];
}
