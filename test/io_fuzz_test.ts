// Seeded mutations of our own files must give an image or our error. A child runs them, so that a hang can be stopped.
// RIDGEKIT_FUZZ_ROUNDS sets how many mutations each file gets.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";

const rounds = Number(process.env.RIDGEKIT_FUZZ_ROUNDS ?? 12);
/** Far more than a round takes: only a hang reaches it. */
const SECONDS_A_ROUND = 10;
/** A mutated header may state the largest image allowed, which has 400 MB in RGBA. */
const MAX_MEGABYTES = 1024;

test("mutated files give an image or an ImageFileError, in bounded time and memory", () => {
  const script = fileURLToPath(new URL("./io_fuzz.ts", import.meta.url));
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--max-old-space-size=512", "--import", "tsx", script, String(rounds)],
    {
      encoding: "utf8",
      timeout: rounds * SECONDS_A_ROUND * 1000,
      maxBuffer: Infinity,
    },
  );
  const last = stdout.trim().split("\n").at(-1);
  assert.is(status, 0, `${last}\n${stderr}`);
  const { read, refused, megabytes } = JSON.parse(last);
  assert.ok(read > rounds && refused > rounds, last);
  assert.ok(megabytes < MAX_MEGABYTES, last);
});

test.run();
