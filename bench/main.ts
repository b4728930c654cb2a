import { Argument, program } from "commander";
import { availableParallelism, cpus } from "node:os";

const SUITES = ["estimate", "settings", "enhance", "resize", "hog", "threads", "growth", "command"];

await program
  .name("npm run bench --")
  .description("Times ridgekit beside its peers. Run it on an idle machine.")
  .addArgument(new Argument("[suites...]", "the benchmarks to run").choices(SUITES).default(SUITES))
  .option("--prints <folders...>", "folders of real prints to time instead of synthetic ones", [])
  .action(async (suites: string[], { prints }: { prints: string[] }) => {
    console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}`);
    for (const suite of suites) await (await import(`./${suite}.ts`)).run(prints);
  })
  .parseAsync();
