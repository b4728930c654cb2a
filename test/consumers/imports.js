// Fails if importing any entry adds a global or a listener, leaves something running, or starts on its WASM.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";

const touched = [];
globalThis.WebAssembly = new Proxy(globalThis.WebAssembly, {
  get: (target, name) => (touched.push(name), target[name]),
});

async function state() {
  // Lets the loader close its files.
  await new Promise((resolve) => globalThis.setTimeout(resolve, 50));
  return {
    names: [globalThis, Object.prototype, Array.prototype, Symbol].map(Reflect.ownKeys),
    listeners: process.eventNames().map((name) => [name, process.listenerCount(name)]),
    running: process.getActiveResourcesInfo(),
    touched: [...touched],
  };
}

const { exports } = JSON.parse(readFileSync("node_modules/ridgekit/package.json", "utf8"));
const before = await state();
for (const path of Object.keys(exports).filter((name) => !name.endsWith(".json"))) {
  const entry = await import(`ridgekit${path.slice(1)}`);
  assert.notEqual(Object.keys(entry).length, 0);
  assert.deepEqual(await state(), before, `Importing ${path} has a side effect`);
}
