// The built command, as a whole process: on one print, and on a folder of TIFFs.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeImage } from "../io/mod.ts";
import { hardwareGpu } from "./backends.ts";
import { medians, once, printTable } from "./measure.ts";
import { scratch } from "./peers.ts";
import { loadPrints } from "./prints.ts";

function node(...args: string[]): void {
  execFileSync(process.execPath, args, { stdio: "pipe" });
}

export async function run(folders: readonly string[]): Promise<void> {
  const command: string = JSON.parse(readFileSync("package.json", "utf8")).bin.ridgekit;
  const gpu = await hardwareGpu();
  gpu?.dispose();
  const count = gpu ? 10_000 : 1000;
  const files = await Promise.all((await loadPrints(folders)).map((print) => encodeImage(print, { format: "tiff" })));
  const [input, output] = [scratch("tiffs"), scratch("out")];
  mkdirSync(input);
  for (let i = 0; i < count; i++) writeFileSync(join(input, `${i}.tif`), files[i % files.length]);

  const onOne =
    (name: string, ...flags: string[]) =>
    (): void =>
      node(command, name, join(input, "0.tif"), "-o", `${output}/`, "--force", ...flags);
  const works = {
    "empty Node": () => node("-e", ""),
    enhance: onOne("enhance"),
    estimate: onOne("estimate"),
    resize: onOne("resize", "--width", "200"),
    hog: onOne("hog"),
  };
  printTable("The command on one print: ms", [await medians(works, 9)]);

  const rows = [];
  for (const backend of gpu ? ["auto", "wasm", "gpu"] : ["auto"]) {
    rmSync(output, { recursive: true });
    const { ms } = await once(() => node(command, "enhance", input, "-o", output, "--backend", backend));
    rows.push({ backend, "prints a second": (1000 * count) / ms });
  }
  printTable(`The command on ${count} TIFFs, writing PNGs, start included`, rows);
}
