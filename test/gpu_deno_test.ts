import { execFileSync } from "node:child_process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { engines } from "./engines.ts";

// Deno's WebGPU is wgpu, where Node's and Chromium's is Dawn: another shader compiler, and other checks.
(engines.gpu ? test : test.skip)("every kernel conforms on Deno's own WebGPU", () => {
  const input = `import { createEngine } from "./mod.ts";
    import { conform } from "./conformance/mod.ts";
    const engine = await createEngine({ backend: "gpu" });
    const { passed, kernels } = await conform(engine);
    engine.dispose();
    console.log(JSON.stringify([engine.backend, passed, kernels.flatMap(({ failures }) => failures)]));`;
  const output = execFileSync("node_modules/.bin/deno", ["run", "--no-lock", "--no-prompt", "-"], { input });
  assert.equal(JSON.parse(output), ["gpu", true, []]);
});

test.run();
