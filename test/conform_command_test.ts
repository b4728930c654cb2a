import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeImage, decodeNpy, encodeNpy } from "../io/mod.ts";
import { estimateSettings, fft2d, smqtCodes } from "../reference/mod.ts";
import { MAIN } from "./command.ts";
import { answerWithNumpy, hasNumpy, PORTED } from "./numpy.ts";

const scratch = fs.mkdtempSync(join(tmpdir(), "ridgekit-conform-"));
const fresh = () => fs.mkdtempSync(join(scratch, "folder-"));
const withNumpy = hasNumpy() ? test : test.skip;
test.after(() => fs.rmSync(scratch, { recursive: true }));

function conform(...flags) {
  const options = { encoding: "utf8", env: { ...process.env, TMPDIR: scratch } };
  return spawnSync(process.execPath, [MAIN, "conform", ...flags], options);
}
const check = (folder, ...flags) => conform("--check", folder, "--kernel", PORTED.join(), ...flags);

/** A small exported folder, with right answers in it. */
function answered() {
  const folder = fresh();
  fs.cpSync("conformance/golden", folder, { recursive: true });
  return folder;
}

function assertEnds({ status, stdout, stderr }, code, pattern) {
  assert.is(status, code, stdout + stderr);
  assert.match(stdout + stderr, pattern);
}

let whole;
function exported() {
  if (!whole) assertEnds(conform("--export", (whole = fresh()), "--kernel", PORTED.join()), 0, /Wrote \d+ files/);
  return whole;
}

test("it prints each kernel's worst error, near ties and speedup", () => {
  const result = conform("--backend", "wasm", "--kernel", "smqt");
  assertEnds(result, 0, /wasm: agrees.*\n.*worst error +near ties +speedup\n +smqt +\d+ +0 +0 +0 +[\d.]+x\n$/);
});

test("by default it checks WASM, and the GPU or says why not", () => {
  const { passed, results } = JSON.parse(conform("--kernel", "smqt", "--json").stdout);
  assert.equal([passed, ...results.map(({ backend }) => backend)], [true, "wasm", "gpu"]);
  assert.ok(results[1].skipped ?? results[1].kernels[0].cases);
});

test("an export holds what its manifest says, and stages that follow from each other", async () => {
  const { version, cases } = JSON.parse(fs.readFileSync(join(exported(), "manifest.json"), "utf8"));
  assert.is(version, 1);
  for (const { kernel, name, options, input, outputs, stages } of cases) {
    const read = (file) => fs.readFileSync(join(whole, kernel, name, file));
    const load = (file) => decodeNpy(read(`${file}.npy`));
    assert.equal(load("input").shape, input.shape);
    if (input.shape.length === 2)
      assert.is(Buffer.compare((await decodeImage(read("input.pgm"))).data, load("input").data), 0);
    for (const [output, { shape }] of Object.entries(outputs)) assert.equal(load(`expected/${output}`).shape, shape);
    for (const [stage, { shape }] of Object.entries(stages)) assert.equal(load(`stages/${stage}`).shape, shape);
    if (kernel !== "estimate") continue;
    const { window, levels } = estimateSettings(options);
    assert.is(Buffer.compare(load("stages/codes").data, smqtCodes(load("stages/window").data, levels)), 0);
    const { re, im } = fft2d(load("stages/tapered").data, window);
    assert.is(load("stages/power").data[5], re[5] ** 2 + im[5] ** 2);
  }
});

withNumpy("the NumPy oracle passes every exported case", () => {
  answerWithNumpy(exported());
  assertEnds(conform("--check", whole), 0, /agrees with the reference/);
});

for (const [fault, right, wrong] of [
  ["a changed tie rule", "keepdims=True) > (x", "keepdims=True) >= (x"],
  ["a shifted window", "stride // 2 - window // 2", "stride // 2 - window // 2 + 1"],
  ["a taper 1% too wide", "(3 * n / 16)", "(3.03 * n / 16)"],
]) {
  withNumpy(`a program with ${fault} fails, with its cell and a picture`, async () => {
    const [folder, oracle] = [answered(), fresh()];
    const source = fs.readFileSync("bench/baselines/estimate_numpy.py", "utf8");
    assert.ok(source.includes(right));
    fs.writeFileSync(join(oracle, "estimate_numpy.py"), source.replace(right, wrong));
    answerWithNumpy(folder, oracle);
    const result = check(folder);
    assertEnds(result, 1, /FAIL estimate\/[\w-]+: \w+\[\d+, \d+\] is \S+, but should be/);
    assert.is((await decodeImage(fs.readFileSync(/difference: (.*)/.exec(result.stdout)[1]))).format, "png");
  });
}

const ANSWER = "smqt/worked-example/actual/image.npy";

test("a missing, truncated or misshapen result fails its case alone", () => {
  const folder = answered();
  const path = join(folder, ANSWER);
  const failuresAfter = (change) => {
    change();
    const { status, stdout } = check(folder, "--json");
    assert.is(status, 1);
    return JSON.parse(stdout).results[0].kernels.flatMap(({ failures }) => failures.map(({ message }) => message));
  };
  assert.match(failuresAfter(() => fs.truncateSync(path, 130)).join("\n"), /^Cannot read smqt.*truncated.*$/);
  const column = encodeNpy({ data: new Uint8Array(12), shape: [12, 1] });
  assert.equal(
    failuresAfter(() => fs.writeFileSync(path, column)),
    ["image has the shape [12, 1], but should have [1, 12]"],
  );
  assert.equal(
    failuresAfter(() => fs.rmSync(path)),
    [`${ANSWER} is missing`],
  );
});

test("no file of the user's is replaced unasked", () => {
  const [folder, output] = [answered(), fresh()];
  const picture = join(output, "smqt-worked-example.png");
  fs.writeFileSync(join(folder, ANSWER), encodeNpy({ data: new BigInt64Array(12), shape: [1, 12] }));
  fs.writeFileSync(picture, "mine");
  assertEnds(conform("--export", output), 2, /must be a new or empty folder/);
  assertEnds(check(folder, "-o", output), 1, /image\[0, 0\] is 0, but should be 128[^]*--force replaces it/);
  assert.equal([fs.readdirSync(output).length, fs.readFileSync(picture, "utf8")], [1, "mine"]);
  assertEnds(check(folder, "-o", output, "--force"), 1, picture);
  assert.match(fs.readFileSync(picture, "latin1"), /^.PNG/);
});

test("a link out of the folder is not followed", () => {
  const [folder, outside] = [answered(), join(fresh(), "image.npy")];
  fs.renameSync(join(folder, ANSWER), outside);
  fs.symlinkSync(outside, join(folder, ANSWER));
  assertEnds(check(folder), 1, /is a link that leads out of/);
});

test("a folder that cannot be trusted gets an error, and no verdict", () => {
  const folder = answered();
  const path = join(folder, "manifest.json");
  const manifest = JSON.parse(fs.readFileSync(path, "utf8"));
  const first = manifest.cases.find(({ kernel }) => kernel === "estimate");
  for (const [change, message] of [
    [{ version: 2 }, /version is 2, and this release of ridgekit reads version 1/],
    [{ cases: [] }, /lists no cases/],
    [{ cases: [{ ...first, name: "../elsewhere" }] }, /a name must have only letters.*"..\/elsewhere"/],
    [{ cases: [{ ...first, options: { window: 7 } }] }, /Cannot use the case estimate.*window must be/],
  ]) {
    fs.writeFileSync(path, JSON.stringify({ ...manifest, ...change }));
    assertEnds(conform("--check", folder), 2, message);
  }
  assertEnds(conform("--check", fresh()), 2, /has no manifest.json/);
});

test.run();
