import { bytesOf } from "../../core/backend.ts";
import type { Exports } from "../generated/exports.ts";

const PAGE = 65_536;
/** Blocks start on a cache line, and are followed by at least one: kernels may read or write a few vectors too far. */
const LINE = 64;

/** A block of the instance's memory: the WASM backend's handle. */
export type Pointer = number;

/** One instance of the kernels, and its memory. Blocks are handed out in order and all taken back at once. */
export class Arena {
  readonly kernels: Exports;
  readonly #base: number;
  #next: number;

  constructor(instance: WebAssembly.Instance) {
    this.kernels = instance.exports as unknown as Exports;
    this.#next = this.#base = Math.ceil(this.kernels.heapBase() / LINE + 1) * LINE;
  }

  /** How much memory the instance holds. */
  get size(): number {
    return this.kernels.memory.buffer.byteLength;
  }

  /** A block that holds whatever was there before. */
  allocate(bytes: number): Pointer {
    const pointer = this.#next;
    const end = pointer + Math.ceil(bytes / LINE + 1) * LINE;
    if (end > this.size) this.kernels.memory.grow(Math.ceil((end - this.size) / PAGE));
    this.#next = end;
    return pointer;
  }

  upload(data: ArrayBufferView): Pointer {
    const pointer = this.allocate(data.byteLength);
    this.bytes(pointer).set(bytesOf(data));
    return pointer;
  }

  /** The memory from `pointer` on. The view is void after the next allocation. */
  bytes(pointer: Pointer): Uint8Array {
    return new Uint8Array(this.kernels.memory.buffer, pointer);
  }

  releaseAll(): void {
    this.#next = this.#base;
  }
}
