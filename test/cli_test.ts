import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeImage, decodeNpy, encodeImage } from "../io/mod.ts";
import { syntheticPrint } from "../synthetic/mod.ts";
import { folder, picture, pictures } from "./command.ts";
import { engines, onBackends } from "./engines.ts";

const file = await picture(40, "tiff");
const print = await decodeImage(file);
const MAPS = ["peak", "omegaX", "omegaY", "quality"];

const finger = syntheticPrint({ seed: 2, width: 160, height: 200 }).image;
const fingerFile = await encodeImage({ ...finger, dpi: 500 }, "tiff");

test("enhance writes the library's image with its resolution, and reports score and period", async () => {
  const at = folder({ "a.tif": fingerFile });
  const [line] = at.run("enhance a.tif -o b.png --json").lines;
  const { image, score, ridgePeriod } = await engines.wasm.enhance(finger);
  const written = await at.image("b.png");
  assert.equal([written.data, Math.round(written.dpi)], [image.data, 500]);
  assert.equal([line.output, line.score, line.period, line.backend], ["b.png", score, ridgePeriod, "wasm"]);
  assert.equal(at.list("."), ["a.tif", "b.png"]);
});

test("enhance passes its options on, and writes the mask, maps, comparison and every stage", async () => {
  const at = folder({ "a.tif": fingerFile });
  at.run("enhance a.tif -o out --binary --invert --ridge-period 9.5 --mask --maps --compare --stages");
  const options = { binary: true, invert: true, ridgePeriod: 9.5, maps: true, stages: true };
  const { image, mask, maps, stages } = await engines.wasm.enhance(finger, options);
  const expected = [
    ["", image],
    [".mask", mask],
    ...Object.entries(stages).map(([name, stage], i) => [`.stage-${i}-${name}`, stage]),
  ];
  for (const [suffix, { data }] of expected) assert.equal((await at.image(`out/a${suffix}.png`)).data, data, suffix);
  for (const [name, data] of Object.entries(maps)) {
    assert.equal(decodeNpy(at.read(`out/a.${name}.npy`)), { data, shape: [200, 160] });
  }
  assert.ok((await at.image("out/a.compare.png")).width >= 3 * finger.width);
});

test("a blank page is enhanced with every extra, and scores nothing", async () => {
  const at = folder({ "a.png": await encodeImage({ data: new Uint8Array(6400).fill(255), width: 80, height: 80 }) });
  const { status, lines } = at.run("enhance a.png -o out --maps --compare --stages --json");
  assert.equal([status, lines[0].score], [0, 0]);
});

test("estimate writes the library's four maps, and three pictures", async () => {
  const at = folder({ "a.tif": file });
  assert.is(at.run("estimate a.tif -o out/").status, 0);
  const maps = await engines.wasm.estimate(print);
  for (const name of MAPS) assert.equal(decodeNpy(at.read(`out/a.${name}.npy`)), { data: maps[name], shape: [48, 64] });
  for (const name of ["direction", "period", "quality"]) assert.is((await at.image(`out/a.${name}.png`)).channels, 3);
});

test("estimate passes its options on, and stacks the maps in one file", async () => {
  const at = folder({ "a.tif": file });
  at.run("estimate a.tif -o maps.npy --window 16 --stride 4 --levels 3 --min-period 4 --max-period 10");
  const maps = await engines.wasm.estimate(print, { window: 16, stride: 4, levels: 3, minPeriod: 4, maxPeriod: 10 });
  const data = Float32Array.from(MAPS.flatMap((name) => [...maps[name]]));
  assert.equal(decodeNpy(at.read("maps.npy")), { data, shape: [4, 12, 16] });
});

test("resize goes from standard input to standard output, with its JSON on standard error", async () => {
  const { stdout, stderr } = folder().run("resize - --height 30 --no-antialias --align corner --json", file);
  const expected = await engines.wasm.resize(print, { height: 30, antialias: false, align: "corner" });
  assert.equal((await decodeImage(stdout)).data, expected.data);
  assert.is(JSON.parse(stderr).width, 40);
});

test("the output's name or --format chooses the format, and --raw reads bare pixels", async () => {
  const at = folder({ "in/a.bin": print.data });
  at.run("resize in/a.bin --raw 64x48 --size 64x48 -o a.TIFF");
  at.run("resize in --raw 64x48 --size 64x48 -o out --format pgm");
  const [tiff, pgm] = await Promise.all(["a.TIFF", "out/a.pgm"].map(at.image));
  assert.equal([tiff.format, pgm.format, tiff.data, pgm.data], ["tiff", "pgm", print.data, print.data]);
});

test("hog writes the library's array, and a picture", async () => {
  const at = folder({ "a.tif": file });
  at.run("hog a.tif -o out --orientations 6 --cell-size 4 --block-size 2 --norm L1 --size 32x64");
  const options = { orientations: 6, cellSize: 4, blockSize: 2, norm: "L1", size: { width: 32, height: 64 } };
  assert.equal(decodeNpy(at.read("out/a.hog.npy")), await engines.wasm.hog(print, options));
  assert.is((await at.image("out/a.hog.png")).height, 64);
});

onBackends(test, "a folder runs on the backend that is named", async ({ backend }) => {
  const at = folder(await pictures(20));
  const { lines } = at.run(`resize in --width 20 -o out --threads 2 --json --backend ${backend}`);
  assert.equal(
    lines.map((line) => line.backend),
    Array(20).fill(backend),
  );
  const expected = await engines.wasm.resize(await at.image("in/7.tif"), { width: 20 });
  assert.equal((await at.image("out/7.png")).data, expected.data);
});

(engines.gpu ? test : test.skip)("tune saves a profile that --tuning takes, unless it is from another adapter", () => {
  const at = folder({ "a.tif": file });
  assert.match(String(at.run("tune -o gpu.json").stdout), /^resize +\d+x\d+ +[\d.]+ .*fastest$/m);
  assert.match(at.run("tune -o gpu.json").stderr, "gpu.json exists");
  const resize = "resize a.tif --width 9 -o out --force --json --tuning gpu.json";
  assert.is(at.run(resize).lines[0].backend, "gpu");
  const foreign = JSON.stringify({ ...JSON.parse(at.read("gpu.json")), adapter: "other" });
  at.write("gpu.json", Buffer.from(`\ufeff${foreign}\r\n`, "utf16le"));
  assert.match(at.run(resize).stderr, 'is from the adapter "other"');
});

test("info says which backends work, and why one does not", () => {
  const [{ backends }] = folder().run("info --json").lines;
  assert.equal(
    backends.map(({ works }) => works),
    [true, true, engines.gpu !== undefined],
  );
  const noDriver = folder().shell("VK_DRIVER_FILES=none.json $RIDGEKIT info");
  assert.match(String(noDriver.stdout), /^wasm +works\ngpu +(works: .+|does not work: .+)$/m);
});

test("every command's help has examples", () => {
  const at = folder();
  const help = String(at.run("--help").stdout);
  const commands = [
    ...help
      .split("Commands:")[1]
      .split("\n\n")[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ];
  assert.ok(commands.length > 3);
  for (const [, name] of commands) assert.match(String(at.run(`${name} --help`).stdout), `  ridgekit ${name}`);
});

for (const [args, message] of [
  ["estimate a.tif -o out --strid 2", "Did you mean --stride"],
  ["estimat a.tif", "Did you mean estimate"],
  ["estimate a.tif -o out --window 20", /window must be .*32.* but is 20/],
  ["estimate a.tif -o out --stride 1,5", "must be a number"],
  ["estimate a.tif -o out --shard 0/4", "i from 1 to n"],
  ["estimate a.tif -o out --threads 0", "--threads must be"],
  ["estimate a.tif -o out --force --skip-existing", "cannot be used with"],
  ["estimate a.tif", "Say where the results go"],
  ["estimate -o out", "Give an image"],
  ["estimate --files-from none.txt -o out", "Cannot read none.txt: no such file"],
  ["estimate . -o out.png", "takes one image"],
  ["estimate a.tif -o out --tuning a.tif", "a.tif is not a tuning profile"],
  ["enhance a.tif -o out --ridge-period 1", "ridgePeriod must be"],
  ["enhance a.tif -o - --compare", "Standard output takes one file"],
  ["resize a.tif -o out", "Give --width"],
  ["resize a.tif --width 9 -o out.jpg", "Cannot write .jpg files"],
  ["resize a.tif --width 9 -o a.tif/", "is not a folder"],
  ["hog a.tif --norm L3 -o out", "L2-Hys"],
]) {
  test(`${args} is refused in words`, () => {
    const at = folder({ "a.tif": file });
    const { status, stderr } = at.run(args);
    assert.match(stderr, message);
    assert.not.match(stderr, /^\s+at /m);
    assert.equal([status, at.list(".")], [2, ["a.tif"]]);
  });
}

test.after(() => Object.values(engines).forEach((engine) => engine?.dispose()));
test.run();
