import { Argument, program } from "commander";
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { chartSvg } from "./chart.ts";

const SUITES = ["estimate", "settings", "enhance", "resize", "hog", "threads", "growth", "command", "browser"];

await program
  .name("npm run bench --")
  .description("Times ridgekit beside its peers. Run it on an idle machine.")
  .addArgument(new Argument("[suites...]", "the benchmarks to run").choices(SUITES).default(SUITES))
  .option("--prints <folders...>", "folders of real prints to time instead of synthetic ones", [])
  .option("--chart <file>", "draw the comparisons with peers as SVG")
  .action(async (suites: string[], { prints, chart }: { prints: string[]; chart?: string }) => {
    const machine = `${availableParallelism()} cores of ${cpus()[0].model}`;
    console.log(`Node ${process.version}, ${machine}`);
    for (const suite of suites) await (await import(`./${suite}.ts`)).run(prints);
    if (chart)
      writeFileSync(chart, chartSvg(`Times as fast as the peer: one thread of ${cpus()[0].model}, or the named GPU`));
  })
  .parseAsync();
