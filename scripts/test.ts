// Runs each test file in its own process and adds up uvu's counts. uvu alone exits 0 when `before` throws, `.run()` is
// forgotten, `.only` is left in or no file matches, and hangs on a live handle. Arguments pick files by part of their name.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const MINUTES_A_FILE = 15;

const filters = process.argv.slice(2);
const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith("_test.ts") && (filters.length === 0 || filters.some((part) => name.includes(part))))
  .map((name) => `test/${name}`)
  .sort();

const totals = { passed: 0, failed: 0, skipped: 0 };
const skipReasons = new Set<string>();

for (const file of files) {
  const { stdout, stderr, status, error } = spawnSync(process.execPath, ["--import", "tsx", file], {
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1" },
    timeout: MINUTES_A_FILE * 60_000,
    maxBuffer: Infinity,
  });
  const count = (label: string): number => Number(stdout.match(new RegExp(`^ +${label}: +(\\d+)`, "m"))?.[1] ?? 0);
  const [total, passed, skipped] = ["Total", "Passed", "Skipped"].map(count);
  const focused = /\.only\(/.test(readFileSync(file, "utf8"));
  const problem =
    error?.message ??
    (status !== 0
      ? `exit status ${status}`
      : focused
        ? ".only is left in"
        : total + skipped === 0
          ? "no test ran"
          : "");
  const failed = Math.max(total - passed, problem ? 1 : 0);

  totals.passed += passed;
  totals.failed += failed;
  totals.skipped += skipped;
  for (const [reason] of stdout.matchAll(/^Skipping .*/gm)) skipReasons.add(reason);
  console.log(failed ? `FAIL ${file}: ${problem}\n${stdout}${stderr}` : `ok   ${file} (${passed})`);
}

if (files.length === 0) {
  console.log("No test file matches");
  totals.failed++;
}
for (const reason of skipReasons) console.log(reason);
console.log(`${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ""}`);
// CI sets this, so that a missing GPU adapter or browser cannot pass unnoticed.
const skipsFail = Boolean(process.env.RIDGEKIT_NO_SKIPS) && totals.skipped > 0;
process.exitCode = totals.failed > 0 || skipsFail ? 1 : 0;
