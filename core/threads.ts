// Sharing tasks among workers. Each has a backend of its own, so no page needs headers for shared memory.
import { type Backend, bytesOf, type Task } from "./backend.ts";

/** A task on its way to a worker. */
export interface Request {
  readonly task: string;
  readonly input: unknown;
  readonly outputBytes: readonly number[];
}

export interface Reply {
  readonly result: unknown;
  readonly outputs: readonly Uint8Array[];
}

/** Workers that serve requests, and that do not keep a process alive while idle. */
export interface Pool {
  run(request: Request, transfer: ArrayBuffer[]): Promise<Reply>;
  close(): void;
}

/** Starting workers costs about half of this. They start once this much work could have been shared. */
const START_NANOSECONDS = 150e6;
/** Measured: on two cores, a batch breaks even at half this many times its warm-up. */
const WARM_UPS_TO_REPAY = 7;
/** A smaller task costs as much to send as to do. */
const MIN_TASK_NANOSECONDS = 0.5e6;
/** Many bands a thread even out their differing costs. */
const BANDS_A_THREAD = 16;
const MIN_BAND_NANOSECONDS = 2e6;
/** Results are often taken in order, so enough tasks must be under way that one slow one idles no thread. */
const TASKS_A_THREAD = 6;

/** Rebuilds plain data with each typed array in it replaced. */
function mapArrays(value: unknown, replace: (array: ArrayBufferView) => ArrayBufferView): unknown {
  if (ArrayBuffer.isView(value)) return replace(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapArrays(item, replace));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapArrays(item, replace)]));
}

async function runOn<Result>(
  pool: Pool,
  task: string,
  input: unknown,
  outputs: readonly ArrayBufferView[],
): Promise<Result> {
  const copies: ArrayBuffer[] = [];
  // Cloning a view would send the whole buffer under it.
  const compact = mapArrays(input, (array) => {
    if (array.byteLength === array.buffer.byteLength) return array;
    const { buffer } = bytesOf(array).slice();
    copies.push(buffer);
    return new (array.constructor as new (buffer: ArrayBuffer) => ArrayBufferView)(buffer);
  });
  const reply = await pool.run(
    { task, input: compact, outputBytes: outputs.map(({ byteLength }) => byteLength) },
    copies,
  );
  outputs.forEach((output, i) => bytesOf(output).set(reply.outputs[i]));
  return reply.result as Result;
}

/** The backend `here`, with tasks that overlap shared among workers once there is enough work to repay starting them. */
export function withThreads(here: Backend, threads: number, startPool: () => Promise<Pool>): Backend {
  let pool: Promise<Pool> | undefined;
  let underWay = 0;
  let shareable = 0;
  let expected = 0;

  /** Counts a task that overlaps with others, and says whether there has been enough work by now to repay workers. */
  function workersPay(nanoseconds: number, warmUp = 0): boolean {
    if (nanoseconds < MIN_TASK_NANOSECONDS) return false;
    shareable += nanoseconds;
    // The fewer the cores, the more a worker's warming up takes from the work, and the less it then gives back.
    return Math.max(shareable, expected) >= START_NANOSECONDS + (WARM_UPS_TO_REPAY * warmUp) / threads;
  }

  return {
    name: here.name,
    concurrency: Math.max(TASKS_A_THREAD, here.concurrency) * threads,
    parts(work) {
      if (shareable < START_NANOSECONDS) shareable += work.nanoseconds;
      // Threads idle for about half a band at the end. This count balances that against the work that bands repeat.
      const balanced = work.overlap ? Math.round(Math.sqrt(threads / 2 / work.overlap)) : Infinity;
      const bands = Math.min(balanced, BANDS_A_THREAD * threads, Math.floor(work.nanoseconds / MIN_BAND_NANOSECONDS));
      // A whole number of rounds, so that no thread idles through the last one.
      const even = bands > threads ? bands - (bands % threads) : bands;
      return Math.max(here.parts(work), shareable < START_NANOSECONDS ? 1 : even);
    },
    expect(nanoseconds) {
      expected = Math.max(expected, nanoseconds);
    },
    async run<Input, Result>(task: Task<Input, Result>, input: Input, outputs: readonly ArrayBufferView[]) {
      underWay++;
      try {
        // Lets the caller start the tasks that go with this one.
        await undefined;
        const pays = underWay > 1 && workersPay(task.nanoseconds(input), task.warmUpNanoseconds);
        if (!pays) return await here.run(task, input, outputs);
        return await runOn<Result>(await (pool ??= startPool()), task.name, input, outputs);
      } finally {
        underWay--;
      }
    },
    dispose() {
      here.dispose();
      pool?.then(
        (workers) => workers.close(),
        () => {},
      );
    },
  };
}
