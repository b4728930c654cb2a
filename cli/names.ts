import { posix } from "node:path";

/** Equal for names that macOS, Windows or a memory stick would take for the same. */
function fold(name: string): string {
  return name.normalize().toUpperCase().toLowerCase();
}

function withoutExtension(name: string): string {
  return name.slice(0, name.length - posix.extname(name).length);
}

/**
 * For each input's name, the stem of its outputs, such that no two outputs have the same name on any file system.
 * An input drops its extension if it can, else keeps it (`a.tif.png`, `a.bmp.png`), and failing that gets a number.
 * `endings` are what follows a stem. The stems depend on nothing else, so every shard and every rerun agrees.
 */
export function outputStems(names: readonly string[], endings: readonly string[]): string[] {
  const uses = new Map<string, number>();
  const keys = names.map((name) => fold(withoutExtension(name)));
  for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);

  // An output cannot have the name of a folder, either.
  const taken = new Set<string>();
  for (const key of keys) {
    for (let up = posix.dirname(key); up !== "." && !taken.has(up); up = posix.dirname(up)) taken.add(up);
  }
  function claim(stem: string): string | undefined {
    const outputs = endings.map((ending) => fold(stem + ending));
    if (outputs.some((output) => taken.has(output))) return undefined;
    for (const output of outputs) taken.add(output);
    return stem;
  }

  const numbers = new Map<string, number>();
  const plain = names.map((name, index) => (uses.get(keys[index]) === 1 ? claim(withoutExtension(name)) : undefined));
  return names.map((name, index) => {
    let stem = plain[index] ?? claim(name);
    while (stem === undefined) {
      const number = (numbers.get(keys[index]) ?? 1) + 1;
      numbers.set(keys[index], number);
      stem = claim(`${name}~${number}`);
    }
    return stem;
  });
}
