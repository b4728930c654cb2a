import type { SingleBar } from "cli-progress";
import { count, explain, printable, say } from "./messages.ts";
import { STANDARD } from "./paths.ts";
import type { Item, Plan } from "./plan.ts";
import type { Done } from "./steps.ts";

/** How many of the files that were passed over the summary names. */
const NAMED = 3;

function some(paths: readonly string[]): string {
  return paths.slice(0, NAMED).join(", ") + (paths.length > NAMED ? ", ..." : "");
}

function round(value: unknown): unknown {
  return typeof value === "number" ? Math.round(value * 100) / 100 : value;
}

/** Tells people and programs what becomes of each image. */
export class Report {
  readonly #plan: Plan;
  readonly #json: NodeJS.WriteStream | undefined;
  readonly #start = performance.now();
  readonly #failures: string[] = [];
  readonly #notes: string[] = [];
  readonly #backends = new Set<string>();
  #written = 0;
  #skipped = 0;
  #bar: SingleBar | undefined;

  constructor(plan: Plan, json: boolean | undefined) {
    this.#plan = plan;
    if (json) this.#json = plan.destination.path === STANDARD ? process.stderr : process.stdout;
  }

  get failed(): boolean {
    return this.#failures.length > 0;
  }

  /** Shows a bar for the images that are left, on a terminal that the JSON is not using. */
  async showProgress(left: number): Promise<void> {
    if (left < 2 || !process.stderr.isTTY || this.#json?.isTTY) return;
    const { default: progress } = await import("cli-progress");
    const format = "{bar} {value}/{total}, {rate} a second, {eta_formatted} left";
    // With `linewrap` the terminal's own setting is left alone, so a killed run cannot leave it changed.
    const options = { format, barsize: 24, etaBuffer: 200, clearOnComplete: true, linewrap: true };
    this.#bar = new progress.SingleBar(options, progress.Presets.shades_classic);
    this.#bar.start(left, 0, { rate: 0 });
  }

  skip({ input, outputs }: Item): void {
    this.#skipped++;
    this.#record({ input, output: outputs[0], outputs, skipped: true });
  }

  done({ input, outputs }: Item, { backend, facts, pages }: Done, time: number): void {
    this.#written++;
    this.#backends.add(backend);
    if (pages > 1) this.#notes.push(`${input} has ${pages} pages; only the first was processed`);
    this.#record({ input, output: outputs[0], outputs, ...facts, pages, backend, time: round(time) });
    if (this.#plan.items.length > 1 || this.#json || outputs[0] === STANDARD) return;
    const details = Object.entries(facts).map(([name, value]) => `${name} ${round(value)}`);
    say(`${input}: ${details.join(", ")}, on ${backend}`);
    for (const path of outputs) say(`  ${path}`);
  }

  fail({ input }: Item, cause: unknown): void {
    const error = explain(cause);
    this.#failures.push(error.startsWith("Cannot read") ? error : `${input}: ${error}`);
    this.#record({ input, error });
  }

  /** Prints the summary. */
  end(): void {
    this.#bar?.stop();
    // Standard error then holds the JSON alone.
    if (this.#json === process.stderr) return;
    const { items, ignored, earlierOutputs, destination } = this.#plan;
    if (ignored.length > 0) say(`note: passed over ${ignored.length} hidden or not images: ${some(ignored)}`);
    if (earlierOutputs.length > 0) {
      say(`note: passed over ${earlierOutputs.length} in the output folder: ${some(earlierOutputs)}`);
    }
    for (const note of this.#notes.sort()) say(`note: ${note}`);
    for (const failure of this.#failures.sort()) say(`error: ${failure}`);
    if (items.length === 1 && this.#written + this.#failures.length === 1) return;

    const left = items.length - this.#written - this.#skipped - this.#failures.length;
    const others = Object.entries({ skipped: this.#skipped, failed: this.#failures.length, "not started": left });
    const how = this.#written > 0 ? ` in ${this.#seconds().toFixed(1)} s on ${[...this.#backends].join(", ")}` : "";
    const tally = others.map(([what, number]) => (number > 0 ? `, ${number} ${what}` : "")).join("");
    say(`${count(this.#written, "image")} written to ${destination.path}${how}${tally}`);
    if (left > 0) say("Run the same command with --skip-existing to finish.");
  }

  #seconds(): number {
    return (performance.now() - this.#start) / 1000;
  }

  #record(line: object): void {
    if (this.#json?.writable) this.#json.write(`${printable(JSON.stringify(line))}\n`);
    this.#bar?.increment({ rate: (this.#written / this.#seconds()).toFixed(1) });
  }
}
