// Direction, period and mask error on synthetic prints. docs/accuracy.md explains the figures.
import { createEngine } from "../mod.ts";
import { PATTERNS } from "../synthetic/flow.ts";
import { syntheticPrint } from "../synthetic/mod.ts";
import { printTable } from "./measure.ts";
import { CONDITIONS, truthErrors } from "./truth.ts";

const engine = await createEngine({ backend: "wasm" });
const rows = [];
for (const [condition, options] of Object.entries(CONDITIONS)) {
  const means: Record<string, number> = {};
  for (const [index, pattern] of PATTERNS.entries()) {
    const { image, truth } = syntheticPrint({ ...options, pattern, seed: index + 1 });
    const result = await engine.enhance(image, { maps: true });
    for (const [name, value] of Object.entries({ ...truthErrors(result, truth), score: result.score })) {
      means[name] = (means[name] ?? 0) + value / PATTERNS.length;
    }
  }
  rows.push({ condition, ...means });
}
printTable(`Means of ${PATTERNS.join(", ")}: direction in degrees, other errors in %`, rows);
engine.dispose();
