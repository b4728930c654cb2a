import { scatter } from "../core/backend.ts";
import type { BufferPool, Slab } from "./buffer_pool.ts";
import { roundTrip } from "./device.ts";
import { watched } from "./errors.ts";
import { type Command, PassWriter, slabsOf } from "./pass.ts";

/** `GPUMapMode.READ`. */
const MAP_MODE_READ = 1;
/** A batch that reads this much leaves at once, so that copying it out overlaps with the next one's kernels. */
const FULL_BATCH_BYTES = 2 ** 20;
/** Kernels are repeated until they take this long, so that the round trip's jitter counts for little. */
const TIMING_MILLISECONDS = 25;
const MAX_REPEATS = 512;

interface Read {
  readonly slab: Slab;
  readonly targets: readonly ArrayBufferView[];
  /** Where in the staging buffer it goes, and how long it is there. */
  readonly offset: number;
  readonly bytes: number;
}

interface Batch {
  readonly commands: Command[];
  readonly reads: Read[];
  bytes: number;
  readonly done: Promise<void>;
}

/** Sends work to the device. A round trip costs more than most kernels, so all reads of one moment share one. */
export class Queue {
  readonly #device: GPUDevice;
  readonly #pool: BufferPool;
  readonly #passes: PassWriter;
  #open: Batch | undefined;

  constructor(device: GPUDevice, pool: BufferPool) {
    this.#device = device;
    this.#pool = pool;
    this.#passes = new PassWriter(device, pool);
  }

  /** Runs `commands`, then fills `targets` from `slab`. */
  read(commands: readonly Command[], slab: Slab, targets: readonly ArrayBufferView[]): Promise<void> {
    const batch: Batch = (this.#open ??= {
      commands: [],
      reads: [],
      bytes: 0,
      done: Promise.resolve().then(() => this.#send(batch)),
    });
    const bytes = Math.ceil(targets.reduce((sum, target) => sum + target.byteLength, 0) / 4) * 4;
    batch.commands.push(...commands);
    batch.reads.push({ slab, targets, offset: batch.bytes, bytes });
    batch.bytes += bytes;
    if (batch.bytes >= FULL_BATCH_BYTES) this.#open = undefined;
    return batch.done;
  }

  /** Milliseconds for the device to run `commands` once. Timestamps would be simpler, but are optional and coarse. */
  async timeEach(commands: readonly Command[]): Promise<number> {
    const idle = await roundTrip(this.#device);
    const time = async (repeats: number): Promise<number> => Math.max((await this.#time(commands, repeats)) - idle, 0);
    // Doubling also raises an idle GPU's clock.
    let repeats = 1;
    while (repeats < MAX_REPEATS && (await time(repeats)) < TIMING_MILLISECONDS) repeats *= 2;
    const samples: number[] = [];
    while (samples.length < (repeats > 1 ? 5 : 3)) samples.push((await time(repeats)) / repeats);
    return samples.sort((a, b) => a - b)[samples.length >> 1];
  }

  async #time(commands: readonly Command[], repeats: number): Promise<number> {
    const { value, checked } = watched(this.#device, () => {
      const encoder = this.#device.createCommandEncoder();
      return { uniforms: this.#passes.write(encoder, commands, repeats), work: encoder.finish() };
    });
    await checked;
    const start = performance.now();
    this.#device.queue.submit([value.work]);
    await this.#device.queue.onSubmittedWorkDone();
    this.#pool.giveBack(value.uniforms);
    return performance.now() - start;
  }

  async #send(batch: Batch): Promise<void> {
    if (this.#open === batch) this.#open = undefined;
    const { commands, reads, bytes } = batch;
    const staging = this.#pool.take("staging", bytes);
    const submitted = watched(this.#device, () => {
      const encoder = this.#device.createCommandEncoder();
      const uniforms = this.#passes.write(encoder, commands);
      for (const read of reads) encoder.copyBufferToBuffer(read.slab.value, 0, staging.value, read.offset, read.bytes);
      this.#device.queue.submit([encoder.finish()]);
      return { uniforms, mapped: staging.value.mapAsync(MAP_MODE_READ, 0, bytes) };
    });
    const { uniforms, mapped } = submitted.value;
    mapped.catch(() => {});
    try {
      // Causes come first: a buffer or shader that failed also makes every command that uses it invalid.
      const parts = [
        staging,
        uniforms,
        ...reads.map(({ slab }) => slab),
        ...commands.flatMap((c) => [c.pipeline, ...slabsOf(c)]),
      ];
      await Promise.all(parts.map((part) => part.checked));
      await submitted.checked;
      await mapped;
      const results = new Uint8Array(staging.value.getMappedRange(0, bytes));
      for (const { offset, targets } of reads) scatter(results.subarray(offset), targets);
      staging.value.unmap();
    } catch (error) {
      this.#passes.forget();
      for (const slab of [staging, uniforms]) slab.value.destroy();
      throw error;
    }
    for (const slab of [staging, uniforms]) this.#pool.giveBack(slab);
  }
}
