import { bytesOf } from "../core/backend.ts";
import type { BufferPool, Slab } from "./buffer_pool.ts";
import type { Unchecked } from "./errors.ts";
import type { Dispatch } from "./recorder.ts";

/** The default `minUniformBufferOffsetAlignment` and `minStorageBufferOffsetAlignment`. */
const ALIGNMENT = 256;

export type Pipeline = Unchecked<{ readonly pipeline: GPUComputePipeline; readonly layout: GPUBindGroupLayout }>;

export interface Command extends Dispatch {
  readonly pipeline: Pipeline;
}

export function slabsOf({ buffers }: Command): Slab[] {
  return buffers.filter((buffer): buffer is Slab => !ArrayBuffer.isView(buffer));
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

/** Writes one compute pass. All its uniforms and small tables go up in one write, to the buffer that is returned. */
export function encodePass(
  device: GPUDevice,
  pool: BufferPool,
  encoder: GPUCommandEncoder,
  commands: readonly Command[],
  repeats = 1,
): Slab {
  let bytes = commands.length * ALIGNMENT;
  for (const { buffers } of commands) {
    for (const buffer of buffers) if (ArrayBuffer.isView(buffer)) bytes += aligned(buffer.byteLength);
  }
  const shared = pool.take("uniform", bytes);
  const words = new Int32Array(bytes / 4);
  let next = 0;
  const place = (size: number): GPUBufferBinding => ({ buffer: shared.value, offset: (next += size) - size, size });
  function bind(buffer: Slab | ArrayBufferView): GPUBufferBinding {
    if (!ArrayBuffer.isView(buffer)) return { buffer: buffer.value };
    bytesOf(words).set(bytesOf(buffer), next);
    return place(aligned(buffer.byteLength));
  }
  const groups = commands.map(({ pipeline, uniforms, buffers }) => {
    words.set(uniforms, next / 4);
    const entries = [place(ALIGNMENT), ...buffers.map(bind)].map((resource, binding) => ({ binding, resource }));
    return device.createBindGroup({ layout: pipeline.value.layout, entries });
  });
  device.queue.writeBuffer(shared.value, 0, words);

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
