import fc from "fast-check";
import * as assert from "uvu/assert";
import { wasmBackend } from "../assembly/host/backend.ts";
import { compileKernels } from "../assembly/host/module.ts";
import { noise, paint, ridges } from "../conformance/images.ts";
import { NODE } from "../engine/platform_node.ts";
import { GpuBackend } from "../gpu/backend.ts";
import { openGpu } from "../gpu/device.ts";
import { referenceBackend } from "../reference/backend.ts";
import { onBackends } from "./engines.ts";

/** Images of whole cells: noise, ridges, and the extremes that would overflow a narrow sum. */
export const cellImages = fc
  .record({ across: fc.integer({ min: 1, max: 10 }), down: fc.integer({ min: 1, max: 5 }), seed: fc.nat(999) })
  .chain(({ across, down, seed }) => {
    const size = { width: 8 * across, height: 8 * down };
    const makers = [
      () => noise(size, seed),
      () => ridges(size, seed),
      () => paint(size, () => 255),
      () => paint(size, (x, y) => 255 * ((x + y) % 2)),
      () => paint(size, (x) => (x % 8 < 4 ? 255 : 0)),
      () => paint(size, (x, y) => (x % 19 === 0 && y % 17 === 0 ? 255 : 0)),
    ];
    return fc.constantFrom(...makers).map((make) => make());
  });

/** Reads `bytes` bytes of a handle. */
export async function readBytes(job, handle, bytes) {
  const data = new Uint8Array(bytes);
  await job.read(handle, data);
  return data;
}

/** Tests that `run(job, input)`, which calls one kernel and returns arrays, gives the reference's bytes. */
export function testKernel(test, inputs, run) {
  const on = (backend, input) => backend.run({ name: "test", nanoseconds: () => 0, run }, input, []);
  async function agrees(engine) {
    const backend =
      engine.backend === "gpu"
        ? new GpuBackend(await openGpu(await NODE.webgpu(), {}))
        : wasmBackend(await compileKernels());
    const property = fc.asyncProperty(inputs, async (input) => {
      const [expected, actual] = [await on(referenceBackend(), input), await on(backend, input)];
      expected.forEach((bytes, i) => assert.is(Buffer.compare(actual[i], bytes), 0, `output ${i} differs`));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 }).finally(() => backend.dispose());
  }
  onBackends(test, "gives the reference's bytes", agrees, ["wasm", "gpu"]);
}
