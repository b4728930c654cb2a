import { test } from "uvu";
import * as assert from "uvu/assert";
import { openEngine } from "../engine/engine.ts";
import { NODE } from "../engine/platform_node.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { borrowGpu } from "../gpu/device.ts";
import { createEngine } from "../mod.ts";
import { estimate } from "../core/estimate.ts";
import { smqtTask } from "../core/smqt.ts";
import { withThreads } from "../core/threads.ts";
import { syntheticPrint } from "../synthetic/mod.ts";
import { engines } from "./engines.ts";
import { rejects } from "./rejects.ts";

const gpuTest = engines.gpu ? test : test.skip;
const { image } = syntheticPrint({ seed: 2, width: 61, height: 75 });

async function newDevice() {
  return (await (await NODE.webgpu()).requestAdapter()).requestDevice();
}

/** Calls `change` on the descriptor of each call of a device's method, until the result is called. */
function tamper(device, method, change) {
  const original = device[method].bind(device);
  Object.defineProperty(device, method, { configurable: true, value: (descriptor) => original(change(descriptor)) });
  return () => delete device[method];
}

gpuTest("runs on the caller's device, and leaves it alive", async () => {
  const device = await newDevice();
  for (let round = 0; round < 2; round++) {
    const engine = await createEngine({ device });
    assert.is(engine.backend, "gpu");
    assert.equal(await engine.smqt(image), await engines.reference.smqt(image));
    engine.dispose();
  }
  device.destroy();
});

for (const [fault, method, change] of [
  ["an invalid command", "createBindGroup", (descriptor) => ({ ...descriptor, entries: descriptor.entries.slice(1) })],
  ["a shader that does not compile", "createShaderModule", () => ({ code: "fn" })],
  ["a buffer that cannot be made", "createBuffer", (descriptor) => ({ ...descriptor, size: 2 ** 40 })],
]) {
  gpuTest(`${fault} rejects, and the engine works again afterwards`, async () => {
    const device = await newDevice();
    const engine = await createEngine({ device });
    const restore = tamper(device, method, change);
    await rejects(engine.smqt(image), /The GPU (refused a command|ran out of memory): \S/);
    restore();
    assert.equal(await engine.smqt(image), await engines.reference.smqt(image));
    device.destroy();
  });
}

gpuTest("a lost device rejects the call under way and later ones", async () => {
  const device = await newDevice();
  const engine = await createEngine({ device });
  const underWay = engine.smqt(image);
  device.destroy();
  await rejects(underWay, /device was lost/);
  await rejects(engine.smqt(image), /device was lost/);
});

gpuTest("work cut into bands gives the same maps", async () => {
  const backend = new GpuBackend(borrowGpu(await newDevice()));
  const options = { window: 16, stride: 5 };
  const whole = await estimate(backend, image, options);
  backend.parts = () => 4;
  assert.equal(await estimate(backend, image, options), whole);
  backend.gpu.device.destroy();
});

gpuTest("repeated calls make no more buffers", async () => {
  const device = await newDevice();
  const engine = await createEngine({ device });
  await engine.smqt(image);
  let made = 0;
  tamper(device, "createBuffer", (descriptor) => (made++, descriptor));
  for (let i = 0; i < 10; i++) await engine.smqt(image);
  assert.is(made, 0);
  device.destroy();
});

gpuTest("workers with devices of their own give the same results", async () => {
  const backend = new GpuBackend(borrowGpu(await newDevice()));
  const shared = withThreads(backend, 2, () => NODE.startPool(2, { dawn: NODE.dawnUrl(), shapes: {} }));
  // Said to be slow, so that it is shared.
  const task = { ...smqtTask, nanoseconds: () => 1e9 };
  const outputs = [1, 2, 3].map(() => new Uint8Array(image.data.length));
  backend.run = () => assert.unreachable("It ran on the caller's thread");
  await Promise.all(outputs.map((output) => shared.run(task, { image, levels: 8 }, [output])));
  for (const output of outputs) assert.equal(output, (await engines.reference.smqt(image)).data);
  shared.dispose();
});

gpuTest("auto never takes a software adapter", async () => {
  const engine = await createEngine();
  assert.is(engine.backend, engines.gpu.adapter.software ? "wasm" : "gpu");
  engine.dispose();
});

/** A platform whose hardware GPU answers as `answer` does, and can do nothing else. */
function platformWith(answer) {
  const device = {
    limits: {},
    lost: new Promise(() => {}),
    queue: { onSubmittedWorkDone: answer },
    destroy: () => (device.destroyed = true),
  };
  const adapter = { info: { vendor: "mock" }, limits: {}, requestDevice: async () => device };
  return { ...NODE, device, webgpu: async () => ({ requestAdapter: async () => adapter }) };
}
const onTimer = () => new Promise((resolve) => setTimeout(resolve, 11));

test("auto gives up a GPU that answers only on a timer", async () => {
  const platform = platformWith(onTimer);
  assert.is((await openEngine(platform)).backend, "wasm");
  assert.ok(platform.device.destroyed);
});

test("auto keeps a GPU that stalls once", async () => {
  let calls = 0;
  assert.is((await openEngine(platformWith(async () => calls++ || onTimer()))).backend, "gpu");
});

test("a GPU that answers slowly is kept if it is named, or has a profile", async () => {
  for (const options of [{ backend: "gpu" }, { tuning: { version: 1, adapter: "mock", shapes: {} } }]) {
    assert.is((await openEngine(platformWith(onTimer), options)).backend, "gpu");
  }
});

gpuTest("one stall does not become a kernel's time", async () => {
  const device = await newDevice();
  const backend = new GpuBackend(borrowGpu(device));
  const submit = device.queue.submit.bind(device.queue);
  let [clock, submits] = [0, 0];
  // On this clock the first timed submission, which follows the task's own, takes a second, and later ones 30 ms.
  Object.defineProperty(device.queue, "submit", {
    value: (work) => ((clock += ++submits === 2 ? 1000 : 30), submit(work)),
  });
  performance.now = () => clock;
  try {
    assert.is(await backend.timeKernels(smqtTask, { image, levels: 2 }, [new Uint32Array(1)]), 30);
  } finally {
    delete performance.now;
    device.destroy();
  }
});

test.run();
