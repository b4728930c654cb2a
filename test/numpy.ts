import { execFileSync, spawnSync } from "node:child_process";

const PYTHON = process.env.PYTHON ?? "python3";

/** The kernels that numpy_port.py answers. */
export const PORTED = ["smqt", "estimate"];

export function hasNumpy() {
  if (spawnSync(PYTHON, ["-c", "import numpy"]).status === 0) return true;
  console.log(`Skipping the NumPy oracle: ${PYTHON} has no numpy. Install it, or set PYTHON to a Python that has it.`);
  return false;
}

/** Writes the oracle's results into an exported folder. `oracle` is the folder that holds estimate_numpy.py. */
export function answerWithNumpy(folder, oracle = "bench/baselines") {
  execFileSync(PYTHON, ["-B", "test/numpy_port.py", folder], { env: { ...process.env, PYTHONPATH: oracle } });
}
