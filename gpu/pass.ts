import { bytesOf } from "../core/backend.ts";
import type { BufferPool, Slab } from "./buffer_pool.ts";
import type { Unchecked } from "./errors.ts";
import type { Dispatch } from "./recorder.ts";

/** The default `minUniformBufferOffsetAlignment` and `minStorageBufferOffsetAlignment`. */
const ALIGNMENT = 256;
/** Enough for a pipeline on a dozen sizes of image. */
const MAX_KEPT_GROUPS = 512;

export type Pipeline = Unchecked<{
  readonly key: string;
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}>;

export interface Command extends Dispatch {
  readonly pipeline: Pipeline;
}

interface Binding {
  readonly slab: Slab;
  readonly offset: number;
  readonly size: number;
}

export function slabsOf({ buffers }: Command): Slab[] {
  return buffers.filter((buffer): buffer is Slab => !ArrayBuffer.isView(buffer));
}

/** A power of two, so that tables of similar sizes get the same place. */
function roomFor({ byteLength }: ArrayBufferView): number {
  return Math.max(ALIGNMENT, 2 ** Math.ceil(Math.log2(byteLength)));
}

/** Writes compute passes. */
export class PassWriter {
  readonly #device: GPUDevice;
  readonly #pool: BufferPool;
  /** Making a bind group costs more than the rest of a dispatch, and the pool hands out the same buffers again. */
  readonly #groups = new Map<string, GPUBindGroup>();

  constructor(device: GPUDevice, pool: BufferPool) {
    this.#device = device;
    this.#pool = pool;
  }

  /** Writes one pass. All its uniforms and small tables go up in one write, to the buffer that is returned. */
  write(encoder: GPUCommandEncoder, commands: readonly Command[], repeats = 1): Slab {
    let bytes = commands.length * ALIGNMENT;
    for (const { buffers } of commands) {
      for (const buffer of buffers) if (ArrayBuffer.isView(buffer)) bytes += roomFor(buffer);
    }
    const shared = this.#pool.take("uniform", bytes);
    const words = new Int32Array(bytes / 4);
    let next = 0;
    const place = (size: number): Binding => ({ slab: shared, offset: (next += size) - size, size });
    function bind(buffer: Slab | ArrayBufferView): Binding {
      if (!ArrayBuffer.isView(buffer)) return { slab: buffer, offset: 0, size: buffer.size };
      bytesOf(words).set(bytesOf(buffer), next);
      return place(roomFor(buffer));
    }
    const groups = commands.map(({ pipeline, uniforms, buffers }) => {
      words.set(uniforms, next / 4);
      return this.#group(pipeline, [place(ALIGNMENT), ...buffers.map(bind)]);
    });
    // A batch that only reads has nothing to write, and an empty buffer makes Deno panic.
    if (bytes > 0) this.#device.queue.writeBuffer(shared.value, 0, words);

    const pass = encoder.beginComputePass();
    for (let i = 0; i < commands.length * repeats; i++) {
      const command = commands[i % commands.length];
      pass.setPipeline(command.pipeline.value.pipeline);
      pass.setBindGroup(0, groups[i % commands.length]);
      pass.dispatchWorkgroups(...command.groups);
    }
    pass.end();
    return shared;
  }

  /** Drops the bind groups, since one of them may be invalid. */
  forget(): void {
    this.#groups.clear();
  }

  #group({ value: { key, layout } }: Pipeline, bindings: readonly Binding[]): GPUBindGroup {
    for (const { slab, offset, size } of bindings) key += ` ${slab.id} ${offset} ${size}`;
    let group = this.#groups.get(key);
    if (!group) {
      if (this.#groups.size === MAX_KEPT_GROUPS) this.forget();
      const entries = bindings.map(({ slab, offset, size }, binding) => ({
        binding,
        resource: { buffer: slab.value, offset, size },
      }));
      this.#groups.set(key, (group = this.#device.createBindGroup({ layout, entries })));
    }
    return group;
  }
}
