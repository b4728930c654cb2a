import type { Pool } from "../core/threads.ts";
import type { Setup } from "./worker.ts";

/** What differs between Node or Deno and a browser. */
export interface Platform {
  /** WebGPU's entry point. Rejects with what to do if there is none. */
  webgpu(): Promise<GPU>;
  /** Where a worker finds Dawn, if that is what `webgpu` opens. */
  dawnUrl?(): string | undefined;
  cores(): Promise<number>;
  startPool(threads: number, setup: Setup): Promise<Pool>;
}
