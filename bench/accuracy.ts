// Matching error before and after enhancement. docs/accuracy.md explains the figures.
import { Option, program } from "commander";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { seededRandom } from "../core/random.ts";
import { decodeImage } from "../io/mod.ts";
import { type BackendName, createEngine, type Enhancement, type Image, toGray } from "../mod.ts";
import { type ErrorRates, errorRates } from "./error_rates.ts";
import { printTable } from "./measure.ts";
import { type Match, matchAll } from "./nbis.ts";
import { printFiles } from "./prints.ts";

const NAME = /^(\d+)_\d+\.\w+$/;
/** The share of prints that is dropped, and how many random choices of them are averaged. */
const DROPPED = 0.1;
const RANDOM_DROPS = 50;

/** Harmless changes to a database, which show how much of a difference is chance. */
const COPIES = {
  plain: (image: Image): Image => image,
  mirrored(image: Image): Image {
    const { data, width } = image;
    return { ...image, data: data.map((_, i) => data[i + width - 1 - 2 * (i % width)]) };
  },
  transposed({ data, width, height }: Image): Image {
    const turned = data.map((_, i) => data[(i % height) * width + Math.floor(i / height)]);
    return { data: turned, width: height, height: width, channels: 1 };
  },
};

interface Flags {
  readonly backend: readonly BackendName[];
  readonly copy: keyof typeof COPIES;
  readonly raw: boolean;
}

type Row = Record<string, number>;

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The error rates, after dropping the prints with the lowest `ranks` if there are any. */
function ratesOf(matches: readonly Match[], fingers: readonly string[], ranks: readonly number[] = []): ErrorRates {
  const order = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  const dropped = new Set(order.slice(0, Math.round(DROPPED * ranks.length)));
  const kept = matches.filter(({ a, b }) => !dropped.has(a) && !dropped.has(b));
  const scores = (same: boolean): number[] =>
    kept.filter(({ a, b }) => (fingers[a] === fingers[b]) === same).map(({ score }) => score);
  return errorRates(scores(true), scores(false));
}

async function judgeEnhanced(results: readonly Enhancement[], fingers: readonly string[]): Promise<Row> {
  const matches = await matchAll(results.map(({ image }) => image));
  const { eer, fmr1000 } = ratesOf(matches, fingers);
  const eerWithout = (ranks: number[]): number => ratesOf(matches, fingers, ranks).eer;
  const random = seededRandom(1);
  return {
    EER: eer,
    FMR1000: fmr1000,
    "EER less lowest tenth": eerWithout(results.map(({ score }) => score)),
    "EER less random tenth": mean(Array.from({ length: RANDOM_DROPS }, () => eerWithout(results.map(random)))),
  };
}

function pixelsDiffering({ data }: Image, other: Image): number {
  return data.reduce((count, value, i) => count + Number(value !== other.data[i]), 0) / data.length;
}

async function main(folders: string[], flags: Flags): Promise<void> {
  const files = printFiles(folders).filter((file) => NAME.test(basename(file)));
  if (files.length === 0) program.error(`No print named FINGER_IMPRESSION, such as 101_1.tif, is in ${folders}`);
  const engines = await Promise.all(flags.backend.map((backend) => createEngine({ backend })));
  const tables: Record<string, Record<string, Row>> = {};

  for (const folder of new Set(files.map((file) => dirname(file)))) {
    const names = files.filter((file) => dirname(file) === folder);
    const fingers = names.map((name) => NAME.exec(basename(name))![1]);
    if ([1, fingers.length].includes(new Set(fingers).size)) {
      program.error(`${folder} needs at least two fingers, and two impressions of one of them`);
    }
    const decoded = await Promise.all(names.map((name) => decodeImage(readFileSync(name), { name })));
    const prints = decoded.map(toGray).map(COPIES[flags.copy]);
    const database = join(basename(dirname(folder)), basename(folder));
    console.error(`Judging ${database}`);
    if (flags.raw) {
      const { eer, fmr1000 } = ratesOf(await matchAll(prints), fingers);
      (tables.raw ??= {})[database] = { EER: eer, FMR1000: fmr1000 };
    }
    let first: Enhancement[] | undefined;
    for (const engine of engines) {
      const results: Enhancement[] = [];
      for await (const result of engine.enhanceAll(prints)) results.push(result);
      const row = ((tables[engine.backend] ??= {})[database] = await judgeEnhanced(results, fingers));
      const differing = first?.map(({ image }, i) => pixelsDiffering(image, results[i].image));
      if (differing) row[`pixels unlike ${engines[0].backend}`] = 100 * mean(differing);
      first ??= results;
    }
  }

  for (const [title, table] of Object.entries(tables)) {
    const rows = Object.values(table);
    const means = Object.fromEntries(Object.keys(rows[0]).map((key) => [key, mean(rows.map((row) => row[key]))]));
    const named = Object.entries({ ...table, mean: means }).map(([database, row]) => ({ database, ...row }));
    printTable(`${title}, in %`, named);
  }
  for (const engine of engines) engine.dispose();
}

await program
  .name("tsx bench/accuracy.ts")
  .description("Measures matching error with NIST's mindtct and bozorth3, which must be on PATH.")
  .argument("<folders...>", "each folder under these that holds prints named FINGER_IMPRESSION is a database")
  .addOption(
    new Option("--backend <names...>", "what enhances").choices(["wasm", "reference", "gpu"]).default(["wasm"]),
  )
  .addOption(new Option("--copy <kind>", "judge a changed copy").choices(Object.keys(COPIES)).default("plain"))
  .option("--no-raw", "skip the unenhanced prints")
  .action(main)
  .parseAsync()
  .catch((error: Error) => program.error(error.message));
