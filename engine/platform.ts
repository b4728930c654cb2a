/** What differs between Node or Deno and a browser. */
export interface Platform {
  /** WebGPU's entry point. Rejects with what to do if there is none. */
  webgpu(): Promise<GPU>;
}
