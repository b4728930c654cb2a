import { Bench } from "tinybench";

/** The median milliseconds of each piece of work, warm. They take turns, so that a drift in the machine hits all alike. */
export async function medians<Name extends string>(
  works: Record<Name, () => unknown>,
  rounds = 3,
): Promise<Record<Name, number>> {
  const samples = Object.keys(works).map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    const bench = new Bench({
      time: 150,
      iterations: 1,
      warmup: round === 0,
      warmupTime: 150,
      warmupIterations: 1,
      throws: true,
    });
    for (const [name, work] of Object.entries<() => unknown>(works)) bench.add(name, work, { async: true });
    (await bench.run()).forEach(({ result }, i) =>
      samples[i].push(result.state === "completed" ? result.latency.p50 : NaN),
    );
  }
  return Object.fromEntries(
    Object.keys(works).map((name, i) => [name, samples[i].sort((a, b) => a - b)[rounds >> 1]]),
  ) as Record<Name, number>;
}

/** The milliseconds and result of one call, for work that is slow or is to be timed cold. */
export async function once<T>(work: () => T | Promise<T>): Promise<{ ms: number; result: T }> {
  let result!: T;
  const bench = new Bench({ time: 0, iterations: 1, warmup: false, throws: true });
  const [task] = await bench.add("once", async () => void (result = await work()), { async: true }).run();
  return { ms: task.result.state === "completed" ? task.result.latency.p50 : NaN, result };
}

/** Three significant digits, which is all that a timing has. */
export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** Prints a table, with its numbers rounded. */
export function printTable(title: string, rows: Record<string, unknown>[]): void {
  const cell = (value: unknown): unknown =>
    typeof value === "number" && !Number.isInteger(value) ? rounded(value) : value;
  console.log(`\n${title}`);
  console.table(rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, cell(value)]))));
}
