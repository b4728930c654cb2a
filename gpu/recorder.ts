import type { Slab } from "./buffer_pool.ts";

/** A workgroup's size across and down. */
export type Shape = readonly [number, number];

/** WGSL with one entry point. Binding 0 is a uniform struct of 32-bit integers; storage buffers follow from 1. */
export interface Shader {
  /** Names this source, and so must hold everything that the source depends on. */
  readonly key: string;
  source(): string;
}

export interface Dispatch {
  /** The uniform struct's fields, in order: at most 64. */
  readonly uniforms: readonly number[];
  /** An array stands for a small table to read. It travels with the uniforms, and must not change until the next read. */
  readonly buffers: readonly (Slab | ArrayBufferView)[];
  /** Workgroups across and down: at most 65,535 each. */
  readonly groups: readonly [number, number];
}

/** What a kernel's host code works with. */
export interface Recorder {
  allocate(bytes: number): Slab;
  upload(data: ArrayBufferView): Slab;
  /** Like `upload`, but kept on the device for later tasks. For constant tables that stay the same object. */
  table(data: ArrayBufferView): Slab;
  dispatch(shader: Shader, dispatch: Dispatch): void;
  /** The memory that a workgroup may have: at least 16 KiB. */
  readonly workgroupBytes: number;
  /** The workgroup shapes that a tuning profile chose, by kernel. */
  readonly shapes: Readonly<Record<string, Shape | undefined>>;
}
