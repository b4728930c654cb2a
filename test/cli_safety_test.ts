import { once } from "node:events";
import { existsSync, linkSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { hashName } from "../cli/hash.ts";
import { save } from "../cli/save.ts";
import { folder, picture, pictures } from "./command.ts";

const RESIZE = "resize --width 32";

test("inputs that would share an output name each get their own", async () => {
  const names = ["a.tif", "a.png", "B.png", "b.png", "c.png"];
  const at = folder(
    Object.fromEntries(await Promise.all(names.map(async (n, i) => [`in/${n}`, await picture(30 * i)]))),
  );
  assert.is(at.run(`${RESIZE} in -o out`).status, 0);
  assert.equal(at.list("out"), ["B.png.png", "a.png.png", "a.tif.png", "b.png~2.png", "c.png"]);
  assert.is(new Set(Object.values(at.contents("out"))).size, names.length);
});

test("an existing output stays without --force, stays with --skip-existing, and goes with --force", async () => {
  const at = folder({ ...(await pictures(2)), "out/0.png": "mine" });
  const refused = at.run(`${RESIZE} in -o out`);
  assert.is(refused.status, 1);
  assert.match(refused.stderr, /out\/0\.png exists; --force/);
  assert.equal(at.list("out"), ["0.png", "1.png"]);
  assert.match(at.run(`${RESIZE} in -o out --skip-existing`).stderr, "2 skipped");
  assert.is(String(at.read("out/0.png")), "mine");
  assert.is(at.run(`${RESIZE} in -o out --force`).status, 0);
  assert.is((await at.image("out/0.png")).width, 32);
});

test("an input is never overwritten, under any name, even with --force", async () => {
  const original = Buffer.from(await picture());
  const at = folder({ "a.png": original, "b.png": original });
  symlinkSync("a.png", at.path("soft.png"));
  symlinkSync(".", at.path("here"));
  linkSync(at.path("a.png"), at.path("hard.png"));
  for (const args of [
    "a.png -o a.png",
    "a.png -o here/",
    "soft.png -o a.png",
    "a.png -o hard.png",
    "- -o a.png <a.png",
  ]) {
    const { status, stderr } = at.shell(`$RIDGEKIT ${RESIZE} --force ${args}`);
    assert.is(status, 1, args);
    assert.match(stderr, "is an input");
  }
  // A link at the output's name is replaced, and what it points to is not.
  assert.is(at.run(`${RESIZE} b.png -o soft.png --force`).status, 0);
  assert.equal(at.read("a.png"), original);
});

test("an output folder inside the input folder is not read back in", async () => {
  const at = folder(await pictures(2));
  for (const inputs of ["in", "in", "in/*", "$(find in -type f)"]) {
    assert.is(at.shell(`$RIDGEKIT ${RESIZE} ${inputs} -o in/out --force`).status, 0, inputs);
    assert.equal(at.list("in/out"), ["0.png", "1.png"], inputs);
  }
  const same = at.run(`${RESIZE} in -o in`);
  assert.is(same.status, 2);
  assert.match(same.stderr, "would mix with the inputs");
});

test("an input that merely lies in the output folder is processed", async () => {
  const at = folder({ "here/a.tif": await picture(), "there/b.tif": await picture() });
  assert.is(at.run(`${RESIZE} here/a.tif there/b.tif -o here`).status, 0);
  assert.equal(at.list("here"), ["a.tif", "here/a.png", "there/b.png"]);
});

const MANY = 400;
const big = folder(await pictures(MANY));
const JOB = "resize --width 256 --threads 2 in -o";
big.run(`${JOB} whole`);

for (const [signal, code] of [
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGKILL", null],
]) {
  test(`after ${signal}, --skip-existing finishes with the same result`, async () => {
    const child = big.start(`${JOB} ${signal} --json`);
    child.stdout.once("data", () => child.kill(signal));
    assert.is((await once(child, "close"))[0], code);
    assert.ok(big.list(signal).length < MANY, "the job was cut short");
    assert.is(big.run(`${JOB} ${signal} --skip-existing`).status, 0);
    assert.equal(big.contents(signal), big.contents("whole"));
  });
}

test("a closed pipe stops the job quietly", async () => {
  const { stderr } = big.shell(`($RIDGEKIT ${JOB} piped --json; echo "exit $?" >&2) | head -n 1`);
  assert.match(stderr, /^\d+ images written.*not started\n.*--skip-existing.*\nexit 141\n$/);
});

test("a write that runs out of room leaves nothing, and --skip-existing finishes", async () => {
  const at = folder(await pictures(3));
  at.run("hog in -o whole");
  const full = at.shell("ulimit -f 1; $RIDGEKIT hog in -o out");
  assert.is(full.status, 1);
  assert.match(full.stderr, /Cannot write out\/0\.hog\.npy: file too large/);
  assert.equal(at.list("out"), []);
  assert.is(at.run("hog in -o out --skip-existing").status, 0);
  assert.equal(at.contents("out"), at.contents("whole"));
});

test("resuming writes an input's missing outputs, and removes only its own temporary files", async () => {
  const at = folder(await pictures(1));
  at.run("hog in -o out");
  const whole = at.contents("out");
  rmSync(at.path("out/0.hog.png"));
  const [own, foreign] = ["0.hog.png", "other.png"].map((name) => `out/.ridgekit-${hashName(name)}-abc.tmp`);
  for (const name of [own, foreign]) at.write(name, "half");
  assert.is(at.run("hog in -o out --skip-existing").status, 0);
  assert.ok(existsSync(at.path(foreign)));
  rmSync(at.path(foreign));
  assert.equal(at.contents("out"), whole);
});

test("a file that another run writes meanwhile is not replaced", () => {
  const at = folder({ "a.png": "first" });
  assert.throws(() => save(at.path("a.png"), Uint8Array.of(1)), /already exists/);
  save(at.path("a.png"), Uint8Array.of(1), { keep: true });
  assert.is(String(at.read("a.png")), "first");
  assert.equal(readdirSync(at.path(".")), ["a.png"]);
});

test.run();
