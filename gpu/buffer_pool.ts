import { type Unchecked, watched } from "./errors.ts";

/** `GPUBufferUsage`'s flags. Dawn does not install that global. */
const [MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE] = [0x1, 0x4, 0x8, 0x40, 0x80];
const USAGES = {
  storage: STORAGE | COPY_SRC | COPY_DST,
  uniform: UNIFORM | STORAGE | COPY_DST,
  staging: MAP_READ | COPY_DST,
};

const MIN_BYTES = 2 ** 12;
/** Idle buffers past this total are destroyed, so that one large image does not hold memory for good. */
const MAX_IDLE_BYTES = 2 ** 28;

/** A buffer on loan: the GPU backend's handle. It may be larger than was asked, and holds whatever was there before. */
export interface Slab extends Unchecked<GPUBuffer> {
  readonly id: number;
  readonly size: number;
  /** Slabs of one kind can stand in for each other. */
  readonly kind: string;
}

/** Reuses buffers, since creating one costs more than a small kernel. */
export class BufferPool {
  readonly #device: GPUDevice;
  readonly #idle = new Map<string, Slab[]>();
  #idleBytes = 0;
  #made = 0;
  #open = true;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  take(usage: keyof typeof USAGES, bytes: number): Slab {
    // Powers of two, so that images of mixed sizes share buffers.
    const size = Math.max(MIN_BYTES, 2 ** Math.ceil(Math.log2(bytes)));
    const kind = `ridgekit ${usage} ${size}`;
    const idle = this.#idle.get(kind)?.pop();
    if (idle) {
      this.#idleBytes -= size;
      return idle;
    }
    const create = (): GPUBuffer => this.#device.createBuffer({ label: kind, size, usage: USAGES[usage] });
    return { ...watched(this.#device, create), id: this.#made++, size, kind };
  }

  giveBack(slab: Slab): void {
    if (!this.#open) return slab.value.destroy();
    if (this.#idleBytes + slab.size > MAX_IDLE_BYTES) this.#empty();
    if (!this.#idle.has(slab.kind)) this.#idle.set(slab.kind, []);
    this.#idle.get(slab.kind)!.push(slab);
    this.#idleBytes += slab.size;
  }

  close(): void {
    this.#open = false;
    this.#empty();
  }

  #empty(): void {
    for (const slab of [...this.#idle.values()].flat()) slab.value.destroy();
    this.#idle.clear();
    this.#idleBytes = 0;
  }
}
