import { Command, Option } from "commander";
import { commonOptions, number, size } from "./flags.ts";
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

function enhance(): Command {
  const command = new Command("enhance")
    .description("enhance fingerprints: dark ridges on white, at the input's size")
    .option("--binary", "only black and white")
    .option("--invert", "the input has light ridges on dark")
    .option("--ridge-period <pixels>", "the distance between ridges (default: measured)", number)
    .option("--compare", "also write before, after and the ridge field side by side")
    .option("--mask", "also write the mask")
    .option("--maps", "also write orientation, period and quality as .npy")
    .option("--stages", "also write a picture of each stage");
  return imageCommand(command, [
    "print.tif -o enhanced.png",
    "print.tif -o closer/ --compare --mask",
    "prints/ -o enhanced/ --skip-existing --json",
    "prints/ -o enhanced/ --shard 1/4",
    "- < print.tif > enhanced.png",
  ]);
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

function resize(): Command {
  const command = new Command("resize")
    .description("resize images bilinearly")
    .option("--width <pixels>", "leave out one side to keep the proportions", number)
    .option("--height <pixels>", "the same, downwards", number)
    .addOption(new Option("--size <WxH>", "both sides").argParser(size).conflicts(["width", "height"]))
    .option("--no-antialias", "two taps, as in OpenCV, even when shrinking")
    .addOption(
      new Option("--align <to>", "corner needs --no-antialias (default: center)").choices(["center", "corner"]),
    );
  return imageCommand(command, [
    "photo.png --width 320 -o small.png",
    "prints/ --size 256x256 --no-antialias -o small/",
    "- --height 100 < photo.png > small.png",
  ]);
}

function hog(): Command {
  const command = new Command("hog")
    .description("write histograms of oriented gradients as .npy, and a picture of the cells")
    .option("--orientations <n>", "bins over 180 degrees (default: 9)", number)
    .option("--cell-size <pixels>", "the side of a cell (default: 8)", number)
    .option("--block-size <cells>", "the side of a block (default: 3)", number)
    .option("--norm <name>", "L1, L1-sqrt, L2 or L2-Hys (default: L2-Hys)")
    .option("--size <WxH>", "resize first", size)
    .option("--no-pictures", "write only the array");
  return imageCommand(command, ["photo.png -o hog/", "photo.png --size 64x128 --block-size 2 -o features.npy"]);
}

export function imageCommands(): Command[] {
  return [enhance(), estimate(), resize(), hog()];
}
