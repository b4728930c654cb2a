import type { Backend, Workload } from "./backend.ts";

/**
 * Cuts `rows` rows into as many bands as suit the backend, and calls `band` for each, a few at a time.
 * Bands are what threads share, what keeps buffers within a device's limits, and what overlaps transfers with kernels.
 */
export async function inBands(
  backend: Backend,
  { rows, ...work }: Workload & { readonly rows: number },
  band: (first: number, end: number) => Promise<void>,
): Promise<void> {
  const count = Math.min(backend.parts(work), rows);
  const edge = (index: number): number => Math.floor((index * rows) / count);
  let next = 0;
  async function takeBands(): Promise<void> {
    while (next < count) {
      const index = next++;
      await band(edge(index), edge(index + 1)).catch((error: unknown) => {
        next = count;
        throw error;
      });
    }
  }
  await Promise.all(Array.from({ length: Math.min(backend.concurrency, count) }, takeBands));
}
