import { availableParallelism } from "node:os";
import type { BackendName } from "../core/backend.ts";
import { createEngine, type Engine } from "../mod.ts";
import manifest from "../package.json" with { type: "json" };
import type { CommonFlags } from "./flags.ts";
import { EXIT, explain, printable } from "./messages.ts";

interface Finding {
  readonly backend: BackendName;
  readonly works: boolean;
  readonly adapter?: Engine["adapter"];
  readonly reason?: string;
}

/** Opens a backend and runs a kernel on it, since a driver may open and still not compute. */
async function tryBackend(backend: BackendName): Promise<Finding> {
  let engine: Engine | undefined;
  try {
    engine = await createEngine({ backend });
    const { data } = await engine.smqt({ data: Uint8Array.of(10, 20), width: 2, height: 1 });
    if (data[1] <= data[0]) throw new Error("it gives wrong results");
    return { backend, works: true, adapter: engine.adapter };
  } catch (error) {
    return { backend, works: false, reason: explain(error) };
  } finally {
    engine?.dispose();
  }
}

function describe({ works, adapter, reason }: Finding): string {
  if (!works) return `does not work: ${reason}`;
  if (!adapter) return "works";
  return `works: ${adapter.name}${adapter.software ? " (a software adapter, which auto never takes)" : ""}`;
}

/** `ridgekit info`. */
export async function info({ backend = "auto", json }: Partial<CommonFlags>): Promise<void> {
  const names = backend === "auto" ? (["reference", "wasm", "gpu"] as const) : [backend];
  const backends = await Promise.all(names.map(tryBackend));
  if (!backends.some(({ works }) => works)) process.exitCode = EXIT.failed;
  const { version } = manifest;
  const [node, platform, cores] = [process.version, `${process.platform} ${process.arch}`, availableParallelism()];
  if (json) return console.log(JSON.stringify({ version, node, platform, cores, backends }));
  console.log(`ridgekit ${version}, Node ${node}, ${platform}, ${cores} cores`);
  for (const finding of backends) console.log(printable(`${finding.backend.padEnd(10)} ${describe(finding)}`));
}
