import { type Backend, bytesOf, type Task, type Workload } from "../core/backend.ts";
import { BufferPool, type Slab } from "./buffer_pool.ts";
import type { Gpu } from "./device.ts";
import { watched } from "./errors.ts";
import { gpuKernels } from "./kernels/mod.ts";
import type { Command, Pipeline } from "./pass.ts";
import { Queue } from "./queue.ts";
import type { Recorder, Shader } from "./recorder.ts";

/** Far under the default limit of 128 MiB a binding, and small enough that transfers overlap with kernels. */
const BAND_BYTES = 2 ** 22;
/** A band of this much work stays well under the two seconds after which systems reset even a slow GPU. */
const BAND_NANOSECONDS = 2e9;

/** What one task has on loan and has dispatched. */
interface Ledger {
  readonly slabs: Slab[];
  readonly commands: Command[];
}

/** Runs the pipelines on the WGSL kernels. */
export class GpuBackend implements Backend {
  readonly name = "gpu";
  readonly concurrency = 32;
  readonly gpu: Gpu;
  /** The workgroup shapes that a tuning profile chose, by kernel. */
  shapes: Recorder["shapes"] = {};
  readonly #pool: BufferPool;
  readonly #queue: Queue;
  readonly #pipelines = new Map<string, Pipeline>();
  readonly #tables = new WeakMap<ArrayBufferView, Slab>();
  readonly #workgroupBytes: number;
  #lost: Error | undefined;

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    this.#workgroupBytes = gpu.device.limits.maxComputeWorkgroupStorageSize;
    this.#pool = new BufferPool(gpu.device);
    this.#queue = new Queue(gpu.device, this.#pool);
    gpu.device.lost.then(({ reason, message }) => {
      this.#lost = new Error(`The GPU device was lost (${message || reason}); create a new engine`);
    });
  }

  parts({ bytes, nanoseconds }: Workload): number {
    return Math.ceil(Math.max(bytes / BAND_BYTES, nanoseconds / BAND_NANOSECONDS));
  }

  run<Input, Result>(task: Task<Input, Result>, input: Input, outputs: readonly ArrayBufferView[]): Promise<Result> {
    return this.#withLedger((ledger) => this.#runTask(task, input, outputs, ledger));
  }

  /** Milliseconds that a task's kernels take on the device, without transfers. */
  timeKernels<Input>(task: Task<Input, unknown>, input: Input, outputs: readonly ArrayBufferView[]): Promise<number> {
    return this.#withLedger(async (ledger) => {
      await this.#runTask(task, input, outputs, ledger);
      return this.#queue.timeEach(ledger.commands);
    });
  }

  dispose(): void {
    this.#pool.close();
    this.gpu.close();
  }

  async #withLedger<T>(work: (ledger: Ledger) => Promise<T>): Promise<T> {
    if (this.#lost) throw this.#lost;
    const ledger: Ledger = { slabs: [], commands: [] };
    try {
      const result = await work(ledger);
      if (this.#lost) throw this.#lost;
      // Last first, so that the next task of this kind gets each buffer for the same use.
      for (const slab of ledger.slabs.reverse()) this.#pool.giveBack(slab);
      return result;
    } catch (error) {
      // Any of them may be what failed.
      for (const slab of ledger.slabs) slab.value.destroy();
      // A lost device fails a read before it says that it is lost.
      await new Promise((resolve) => setTimeout(resolve));
      throw this.#lost ?? error;
    }
  }

  #runTask<Input, Result>(
    task: Task<Input, Result>,
    input: Input,
    outputs: readonly ArrayBufferView[],
    { slabs, commands }: Ledger,
  ): Promise<Result> {
    const allocate = (bytes: number): Slab => slabs[slabs.push(this.#pool.take("storage", bytes)) - 1];
    const recorder: Recorder = {
      allocate,
      upload: (data) => this.#write(allocate(data.byteLength), data),
      table: (data) => this.#table(data),
      dispatch: (shader, dispatch) => void commands.push({ ...dispatch, pipeline: this.#pipeline(shader) }),
      workgroupBytes: this.#workgroupBytes,
      shapes: this.shapes,
    };
    let sent = 0;
    const read = (slab: Slab, ...targets: ArrayBufferView[]): Promise<void> =>
      this.#queue.read(commands.slice(sent, (sent = commands.length)), slab, targets);
    return task.run({ upload: recorder.upload, read, ...gpuKernels(recorder) }, input, outputs);
  }

  #write(slab: Slab, data: ArrayBufferView): Slab {
    // Writes are whole words.
    const whole = data.byteLength & ~3;
    const bytes = bytesOf(data) as Uint8Array<ArrayBuffer>;
    this.gpu.device.queue.writeBuffer(slab.value, 0, bytes.subarray(0, whole));
    if (whole < bytes.length) {
      const last = new Uint8Array(4);
      last.set(bytes.subarray(whole));
      this.gpu.device.queue.writeBuffer(slab.value, whole, last);
    }
    return slab;
  }

  #table(data: ArrayBufferView): Slab {
    if (!this.#tables.has(data)) {
      const slab = this.#write(this.#pool.take("storage", data.byteLength), data);
      slab.checked.catch(() => this.#tables.delete(data));
      this.#tables.set(data, slab);
    }
    return this.#tables.get(data)!;
  }

  #pipeline({ key, source }: Shader): Pipeline {
    if (!this.#pipelines.has(key)) {
      const { device } = this.gpu;
      const label = `ridgekit ${key}`;
      const compiled = watched(device, () => {
        const module = device.createShaderModule({ label, code: source() });
        const pipeline = device.createComputePipeline({ label, layout: "auto", compute: { module } });
        return { key, pipeline, layout: pipeline.getBindGroupLayout(0) };
      });
      compiled.checked.catch(() => this.#pipelines.delete(key));
      this.#pipelines.set(key, compiled);
    }
    return this.#pipelines.get(key)!;
  }
}
