import { Command } from "commander";
import { commonOptions, number } from "./flags.ts";
import type { OperationName } from "./operation.ts";

/** Adds what the image commands share to a command that has its own options. Defaults are left to the library. */
function imageCommand(command: Command, examples: readonly string[]): Command {
  command.argument("[inputs...]", "image files, folders (read with their subfolders), or - for standard input");
  for (const [heading, options] of Object.entries(commonOptions())) {
    for (const option of options) command.addOption(option.helpGroup(heading));
  }
  const name = command.name() as OperationName;
  return command
    .addHelpText("after", `\nExamples:${examples.map((example) => `\n  ridgekit ${name} ${example}`).join("")}`)
    .action(async (inputs, flags) => (await import("./run.ts")).run(name, inputs, flags));
}

function estimate(): Command {
  const command = new Command("estimate")
    .description("write the local ridge spectrum: four maps as .npy, and pictures")
    .option("--window <pixels>", "16, 32, 64 or auto (default: auto)", (text) =>
      text === "auto" ? text : number(text),
    )
    .option("--stride <pixels>", "from one cell to the next (default: 1)", number)
    .option("--levels <n>", "SMQT levels, 0 to 8 (default: 2)", number)
    .option("--min-period <pixels>", "the shortest period to look for (default: 3)", number)
    .option("--max-period <pixels>", "the longest period to look for (default: half the window)", number)
    .option("--no-pictures", "write only the maps");
  return imageCommand(command, [
    "print.tif -o maps/",
    "prints/ -o maps/ --stride 8 --no-pictures",
    "print.tif -o directions.png",
  ]);
}

export function imageCommands(): Command[] {
  return [estimate()];
}
