import { createEngine } from "../mod.ts";

const gpu = await createEngine({ backend: "gpu" }).catch((error) => {
  console.log(
    `Skipping the GPU tests (${error.message}). For a software adapter, install Chromium and set ` +
      "VK_DRIVER_FILES to its vk_swiftshader_icd.json.",
  );
});

/** One engine for each backend. `gpu` is undefined where there is no adapter. */
export const engines = {
  reference: await createEngine({ backend: "reference" }),
  wasm: await createEngine({ backend: "wasm" }),
  gpu,
};

/** Adds a test for each of the named backends, counting it as skipped where the backend is missing. */
export function onBackends(test, name, body, backends = ["reference", "wasm", "gpu"]) {
  for (const backend of backends) {
    const engine = engines[backend];
    (engine ? test : test.skip)(`${backend}: ${name}`, () => body(engine));
  }
}
