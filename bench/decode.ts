// Times WSQ decoding on a folder of .wsq files, beside NIST's `dwsq` if that is on PATH.
// Usage: npx tsx bench/decode.ts FOLDER
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Bench } from "tinybench";
import { decodeImage } from "../io/mod.ts";
import { scratch } from "./peers.ts";

const [folder] = process.argv.slice(2);
const names = folder
  ? readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.wsq$/i.test(name))
  : [];
if (names.length === 0) {
  console.error("Give a folder that holds .wsq files: npx tsx bench/decode.ts FOLDER");
  process.exit(2);
}
const hasDwsq = !spawnSync("dwsq").error;
if (!hasDwsq) console.log("NBIS's dwsq is not on PATH, so only ridgekit is timed.");

// dwsq writes beside its input, so both work on a copy.
const [input, ours, theirs] = ["print.wsq", "ours.raw", "print.raw"].map(scratch);

async function measure(name: string): Promise<Record<string, string | number>> {
  writeFileSync(input, readFileSync(join(folder, name)));
  const bench = new Bench({ time: 1000, iterations: 10, warmupIterations: 3, throws: true });
  bench.add("ridgekit", async () => writeFileSync(ours, (await decodeImage(readFileSync(input))).data));
  if (hasDwsq) {
    bench.add("dwsq", () => execFileSync("dwsq", ["raw", input, "-raw_out"], { stdio: "ignore" }));
    // With no arguments it prints its usage and stops. That time is taken off, as ridgekit starts no process here.
    bench.add("start", () => spawnSync("dwsq"));
  }
  const [ridgekit, dwsq, start] = (await bench.run()).map(({ result }) =>
    "latency" in result ? result.latency.p50 : NaN,
  );
  const pixels = readFileSync(ours);
  const round = (value: number): number => Number(value.toFixed(2));
  const row = { file: name, megapixels: round(pixels.length / 1e6), "ridgekit ms": round(ridgekit) };
  if (!hasDwsq) return row;
  const difference = readFileSync(theirs).reduce((most, level, i) => Math.max(most, Math.abs(level - pixels[i])), 0);
  return {
    ...row,
    "dwsq ms": round(dwsq - start),
    "times as fast": round((dwsq - start) / ridgekit),
    "largest difference": difference,
  };
}

const rows = [];
for (const name of names.sort()) rows.push(await measure(name));
console.log("Median time on one thread to read a file, decode it and write its pixels, without process start-up");
console.table(rows);
