import type { Engine, Image } from "../api.ts";

export async function oneByOne(engine: Engine, prints: readonly Image[]): Promise<void> {
  for (const print of prints) await engine.enhance(print);
}

/** Enhances `count` prints, striding through the given ones so that sizes mix. */
export async function asBatch(engine: Engine, prints: readonly Image[], count: number): Promise<void> {
  const batch = Array.from({ length: count }, (_, i) => prints[(i * 81) % prints.length]);
  for await (const result of engine.enhanceAll(batch)) void result;
}
