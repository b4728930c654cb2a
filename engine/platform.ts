import type { Pool } from "../assembly/host/threads.ts";

/** What differs between Node or Deno and a browser. */
export interface Platform {
  /** WebGPU's entry point. Rejects with what to do if there is none. */
  webgpu(): Promise<GPU>;
  cores(): Promise<number>;
  startPool(threads: number): Promise<Pool>;
}
