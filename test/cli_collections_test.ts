import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { gpuPays, workersPay } from "../cli/costs.ts";
import { hashName } from "../cli/hash.ts";
import { outputStems } from "../cli/names.ts";
import { encodeImage } from "../io/mod.ts";
import { folder, needing, picture, pictures } from "./command.ts";

const RESIZE = "resize --width 32";
const one = await picture();

test("outputs mirror the tree below the folder that holds all inputs", () => {
  const at = folder({ "a/db/1.png": one, "a/db/deep/2.png": one, "b/db/1.png": one });
  at.run(`${RESIZE} a/db -o one`);
  assert.equal(at.list("one"), ["1.png", "deep/2.png"]);
  at.run(`${RESIZE} a/db b/db a/db/1.png -o two`);
  assert.equal(at.list("two"), ["a/db/1.png", "a/db/deep/2.png", "b/db/1.png"]);
  at.run(`${RESIZE} --files-from - -o listed`, `a/../b/db/1.png\n${at.path("a/db/1.png")}\n`);
  assert.equal(at.list("listed"), ["a/db/1.png", "b/db/1.png"]);
});

test("lists are read as Windows and find save them", () => {
  const at = folder({ "in/é 1.png": one, "in/2.png": one });
  const lists = [
    "\ufeffin/é 1.png\r\n\r\nin/2.png \r\n",
    Buffer.from('\ufeff"in\\é 1.png"\r\nin\\2.png\r\n', "utf16le"),
    "in/é 1.png\0in/2.png\0",
  ];
  for (const [index, list] of lists.entries()) {
    at.write("list.txt", list);
    assert.is(at.run(`${RESIZE} --files-from list.txt -o out${index}`).status, 0);
    assert.equal(at.list(`out${index}`), ["2.png", "é 1.png"]);
  }
  at.write("list.txt", Buffer.from("in/é 1.png", "latin1"));
  assert.match(at.run(`${RESIZE} --files-from list.txt -o old`).stderr, "not UTF-8");
});

test("a folder's images are found by content, and its other files are passed over", () => {
  const at = folder({
    "in/a.png": one,
    "in/a.txt": "notes",
    "in/b.001": one,
    "in/Thumbs.db": Buffer.from("d0cf11e0a1b11ae1", "hex"),
    "in/.DS_Store": "",
    "in/._a.png": "resource fork",
  });
  const { status, stderr } = at.run(`${RESIZE} in -o out`);
  assert.is(status, 0);
  assert.match(stderr, "passed over 4");
  assert.equal(at.list("out"), ["a.png", "b.png"]);
});

test("links are followed, but not round a loop, and a broken one is named", () => {
  const at = folder({ "in/a.png": one, "else/b.png": one });
  symlinkSync("../else", at.path("in/linked"));
  symlinkSync("../in", at.path("else/back"));
  symlinkSync("gone.png", at.path("in/broken.png"));
  assert.match(at.run(`${RESIZE} in -o out`).stderr, "Cannot read in/broken.png: no such file");
  assert.equal(at.list("out"), ["a.png", "linked/b.png"]);
});

for (const threads of [1, 2]) {
  test(`with ${threads} threads, a bad file is named and stops nothing`, async () => {
    const at = folder({ ...(await pictures(20)), "in/cut.png": one.subarray(0, 99), "in/\x1b[2J\n.png": "text" });
    const { status, stderr, lines } = at.run(`${RESIZE} in missing.tif -o out --json --threads ${threads}`);
    assert.is(status, 1);
    assert.is(at.list("out").length, 20);
    assert.match(stderr, /in\/cut\.png: it is truncated/);
    assert.match(stderr, "in/\\u001b[2J\\u000a.png: it is not");
    assert.match(stderr, "--raw WxH");
    assert.match(stderr, /20 images written.*3 failed/);
    assert.equal(lines.flatMap((line) => (line.error ? [line.input] : [])).sort(), [
      "in/\x1b[2J\n.png",
      "in/cut.png",
      "missing.tif",
    ]);
    const line = lines.find(({ input }) => input === "in/7.tif");
    assert.equal([line.output, line.backend, typeof line.time], ["out/in/7.png", "wasm", "number"]);
  });
}

test("workers give the same files as the main thread, for small and large images, from source too", async () => {
  const data = Uint8Array.from({ length: 2100 * 2000 }, (_, i) => i % 251);
  const at = folder({
    ...(await pictures(20)),
    "in/large.pgm": await encodeImage({ data, width: 2100, height: 2000 }, "pgm"),
  });
  at.run(`${RESIZE} in -o main --threads 1`);
  at.run(`${RESIZE} in -o pool --threads 2`);
  at.shell(
    `cd '${process.cwd()}' && node --import tsx cli/main.ts ${RESIZE} '${at.path("in")}' -o '${at.path("source")}' --threads 2`,
  );
  assert.is(at.list("main").length, 21);
  assert.equal(at.contents("pool"), at.contents("main"));
  assert.equal(at.contents("source"), at.contents("main"));
});

test("further pages are mentioned", () => {
  const at = folder({ "two.tif": readFileSync("test/fixtures/image-variants/tif-multipage.tif") });
  assert.match(at.run(`${RESIZE} two.tif -o out`).stderr, /two\.tif has \d pages; only the first/);
});

const shared = folder({ ...(await pictures(30)), "in/0.png": one });
shared.run(`${RESIZE} in -o whole`);

test("shards that run at once do each image once, however the input is spelled", async () => {
  const inputs = ["in", "./in/", shared.path("in")];
  const shards = inputs.map((input, i) => shared.start(`${RESIZE} ${input} -o shards --shard ${i + 1}/3`));
  assert.equal(await Promise.all(shards.map(async (shard) => (await once(shard, "close"))[0])), [0, 0, 0]);
  assert.equal(shared.contents("shards"), shared.contents("whole"));
});

needing(
  test,
  "parallel",
  "parallel",
)("GNU parallel runs the shards", () => {
  assert.is(shared.shell(`parallel $RIDGEKIT ${RESIZE} in -o parallel --shard {}/2 ::: 1 2`).status, 0);
  assert.equal(shared.contents("parallel"), shared.contents("whole"));
});

test("the split into shards is even, and the same on every machine", () => {
  const sizes = [0, 0, 0, 0];
  for (let i = 0; i < 8000; i++) sizes[hashName(`${100 + (i >> 3)}_${i & 7}.tif`) % 4]++;
  assert.ok(
    sizes.every((size) => Math.abs(size - 2000) < 150),
    String(sizes),
  );
  assert.is(hashName("101_1.tif"), 3818329776);
  assert.is(hashName("é.tif"), hashName("e\u0301.tif"));
});

needing(
  test,
  "script",
  "bsdutils",
)("a terminal gets a progress bar, and no binary output", () => {
  const onTerminal = (args) => String(shared.shell(`script -qec "$RIDGEKIT ${RESIZE} ${args}" /dev/null`).stdout);
  assert.match(onTerminal("in -o shown"), /\d+\/31, [\d.]+ a second, .* left/);
  assert.match(onTerminal("in/0.png -o -"), "Standard output is a terminal");
});

test("no two outputs share a name, whatever the inputs are called", () => {
  const part = fc.constantFrom("a", "A", ".mask", ".png", ".tif", "~2", "é", "e\u0301", "/a");
  const name = fc.array(part, { maxLength: 3 }).map((parts) => `a${parts.join("")}`);
  const endings = [".png", ".mask.png"];
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 60, size: "max" }), (names) => {
      const outputs = outputStems(names, endings).flatMap((stem) => endings.map((ending) => stem + ending));
      assert.is(new Set(outputs.map((output) => output.normalize().toLowerCase())).size, outputs.length);
    }),
    { seed: 1 },
  );
});

test("the GPU and the workers start only for jobs that repay them", () => {
  const job = (name, prints) => ({ name, work: prints * 140_000, pixels: prints * 140_000 });
  assert.equal(
    [1, 1000].map((prints) => gpuPays(job("estimate", prints), 2)),
    [false, true],
  );
  assert.equal(
    [2, 16].map((cores) => gpuPays(job("estimate", 40), cores)),
    [true, false],
  );
  assert.not.ok(gpuPays(job("resize", 1e6), 1));
  assert.equal(
    [2, 1000].map((prints) => workersPay(job("resize", prints), 2)),
    [false, true],
  );
});

test.run();
