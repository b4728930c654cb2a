/** Held for good: if it is collected while a device lives, Dawn crashes the process. */
let dawn: GPU | undefined;

/** Opens Dawn, which is WebGPU for Node. It is an optional package, so bundlers and type checkers must not see its name. */
export async function loadDawn(specifier: string): Promise<GPU> {
  const { create } = await import(specifier).catch((cause: Error) => {
    const reason = cause.message.split("\n")[0];
    throw new Error(`The GPU backend needs Dawn in Node: run "npm install webgpu" (${reason})`, { cause });
  });
  return (dawn ??= create([]) as GPU);
}
