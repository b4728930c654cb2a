import { spawnSync } from "node:child_process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { compileKernels } from "../assembly/host/module.ts";
import { wasmBackend } from "../assembly/host/backend.ts";
import { withThreads } from "../core/threads.ts";
import { engineOn } from "../engine/engine.ts";
import { server } from "../engine/worker.ts";
import { createEngine } from "../mod.ts";
import { syntheticPrint } from "../synthetic/mod.ts";

const { image } = syntheticPrint({ seed: 5, width: 451, height: 487 });
const alone = await createEngine({ backend: "wasm", threads: 1 });

/** An engine whose pool runs on this thread, and keeps the requests. */
async function watchedEngine() {
  const requests = [];
  const module = await compileKernels();
  const { setUp, serve } = server(async () => wasmBackend(module));
  setUp({ module });
  const pool = { run: (request) => (requests.push(request), serve(structuredClone(request))), close() {} };
  return { requests, engine: engineOn(withThreads(wasmBackend(module), 3, async () => pool)) };
}

function assertSameBytes(actual, expected) {
  assert.ok(Buffer.from(actual.buffer).equals(Buffer.from(expected.buffer)));
}

test("workers give the same bits as one thread", async () => {
  const engine = await createEngine({ backend: "wasm", threads: 3 });
  for (const options of [{ window: 32 }, { window: 16, levels: 4, stride: 3 }]) {
    const [actual, expected] = [await engine.estimate(image, options), await alone.estimate(image, options)];
    for (const map of ["peak", "omegaX", "omegaY", "quality"]) assertSameBytes(actual[map], expected[map]);
  }
  engine.dispose();
});

test("a small job starts no worker", async () => {
  const { engine, requests } = await watchedEngine();
  await Promise.all([8, 9].map((stride) => engine.estimate(image, { window: 32, stride })));
  assert.is(requests.length, 0);
});

test("a batch is shared from its start if it is long, and not at all if it is short", async () => {
  for (const [count, shared] of [
    [40, false],
    [400, true],
  ]) {
    const { engine, requests } = await watchedEngine();
    let taken = 0;
    for await (const { score } of engine.enhanceAll(Array(count).fill(image))) if (score > 0 && ++taken === 40) break;
    assert.equal([taken, requests.length > 0], [40, shared]);
  }
});

test("a large job is shared, and each band travels without the rest of the image", async () => {
  const { engine, requests } = await watchedEngine();
  await engine.estimate(image, { window: 32 });
  assert.ok(requests.length >= 3);
  for (const { input } of requests)
    assert.is(input.image.data.buffer.byteLength, input.image.width * input.image.height);
});

const LARGE_JOB = `import { createEngine } from "./mod.ts";
    const engine = await createEngine({ backend: "wasm", threads: 2 });
    console.log((await engine.estimate({ data: new Uint8Array(600 * 600), width: 600, height: 600 }, { window: 32 })).width);`;

test("workers do not keep the process alive", () => {
  const { stdout, status } = spawnSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", LARGE_JOB], {
    timeout: 60_000,
  });
  assert.equal([status, `${stdout}`.trim()], [0, "600"]);
});

test("nor do they in Deno, where they need no permission", () => {
  const { stdout, status } = spawnSync("node_modules/.bin/deno", ["run", "--no-lock", "--no-prompt", "-"], {
    input: LARGE_JOB,
    env: { ...process.env, NO_COLOR: "1" },
    timeout: 60_000,
  });
  assert.equal([status, `${stdout}`.trim()], [0, "600"]);
});

test.run();
