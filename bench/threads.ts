import { availableParallelism } from "node:os";
import { createEngine } from "../mod.ts";
import { printTable } from "./measure.ts";
import { loadPrints } from "./prints.ts";
import { threadSpeedups } from "./thread_jobs.ts";

export async function run(folders: readonly string[]): Promise<void> {
  const threads = availableParallelism();
  printTable(
    `WASM: ms on one thread and on ${threads}`,
    await threadSpeedups(createEngine, await loadPrints(folders), threads),
  );
}
