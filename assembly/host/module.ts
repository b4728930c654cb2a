import { WASM_BASE64 } from "../generated/binary.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the kernels, once. They are embedded because loading by URL needs permissions or bundler settings. */
export function compileKernels(): Promise<WebAssembly.Module> {
  if (!compiled) {
    const text = atob(WASM_BASE64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
    compiled = WebAssembly.compile(bytes);
  }
  return compiled;
}
