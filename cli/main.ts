#!/usr/bin/env node
// The `ridgekit` command. Start-up is most of the time that one print takes, so only the arguments are read here, and
// each command loads its code when it runs.
import { Command, CommanderError } from "commander";
import { setFlagsFromString } from "node:v8";
import manifest from "../package.json" with { type: "json" };
import { conformCommand } from "./conform.ts";
import { imageCommands } from "./image_commands.ts";
import { machineCommands } from "./machine_commands.ts";
import { EXIT, explain, say, UsageError } from "./messages.ts";

const HELP = `
Examples:
  ridgekit enhance print.tif -o enhanced.png
  ridgekit enhance prints/ -o enhanced/ --skip-existing
  ridgekit estimate print.tif -o maps/
  ridgekit help enhance

Exit codes: 0 done, 1 something failed, 2 wrong use, 128 + n stopped by signal n.`;

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0) process.exitCode = EXIT.usage;
    return;
  }
  say(`error: ${explain(error)}`);
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failed;
}

process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exitCode = EXIT.SIGPIPE;
  else fail(error);
});
// With nowhere to say anything, the work and the exit code still stand.
process.stderr.on("error", () => {});

// Or the young heap grows by 30 MB over a long job, to no gain: the pixels live outside it.
setFlagsFromString("--semi-space-growth-factor=1");

const program = new Command("ridgekit")
  .description(manifest.description)
  .version(manifest.version)
  .addHelpText("after", HELP)
  .exitOverride();
for (const command of [...imageCommands(), conformCommand(), ...machineCommands()])
  program.addCommand(command.exitOverride());
await program.parseAsync().catch(fail);
