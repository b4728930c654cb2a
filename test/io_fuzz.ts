// The process that io_fuzz_test.ts starts. It prints each case before trying it, so the last line names a failure.
import { checkImage } from "../core/image.ts";
import { seededRandom } from "../core/random.ts";
import { decodeImage, decodeNpy, encodeNpy, ImageFileError } from "../io/mod.ts";
import { writeChunk } from "../io/png/chunks.ts";
import { fileOf, noise, variant, VARIANTS } from "./io_files.ts";
import { writeWsq } from "./wsq_writer.ts";

const EDGES = [0, 1, 2, 3, 4, 8, 16, 32, 127, 128, 254, 255];

function mutate(original, random) {
  const below = (count) => Math.floor(random() * count);
  let file = original.slice();
  for (let edits = 1 + below(3); edits > 0; edits--) {
    // Headers lie at the start, or at the end in TIFF.
    const at = [below(48), below(200), below(700), file.length - 1 - below(250), below(file.length)][below(5)];
    const kind = below(10);
    if (kind < 4) file[at] = EDGES[below(EDGES.length)];
    else if (kind < 7) file[at] ^= 1 << below(8);
    else if (kind < 8) file.fill(255 * below(2), at, at + 4);
    else file = fileOf(file.subarray(0, at), file.subarray(kind < 9 ? at + below(20) : at - below(20)));
  }
  return file;
}

/** Mends a PNG's checksums, which would stop nearly every mutation at the door. */
function mendChecksums(file) {
  const view = Buffer.from(file.buffer);
  for (let at = 8; at + 12 <= file.length; at += 12 + view.readUint32BE(at)) {
    const end = at + 8 + view.readUint32BE(at);
    if (end + 4 <= file.length)
      file.set(writeChunk(view.toString("latin1", at + 4, at + 8), file.subarray(at + 8, end)), at);
  }
}

const files = [
  ...VARIANTS.filter(({ options }) => !options.raw).map(({ file }) => [file, variant(file)]),
  ["restarts.wsq", writeWsq(noise(21, 18), { taps: "6/10", restart: 37 })],
  ["array.npy", encodeNpy({ data: new Float32Array(24), shape: [2, 3, 4] })],
];
const counts = { read: 0, refused: 0 };
for (const [index, [name, original]] of files.entries()) {
  for (let round = 0; round < Number(process.argv[2]); round++) {
    await new Promise((done) => process.stdout.write(`${name}, round ${round}\n`, done));
    const file = mutate(original, seededRandom(index + files.length * round));
    if (name.endsWith(".png")) mendChecksums(file);
    try {
      if (name.endsWith(".npy")) decodeNpy(file);
      else checkImage(await decodeImage(file));
      counts.read++;
    } catch (error) {
      if (!(error instanceof ImageFileError)) throw error;
      counts.refused++;
    }
  }
}
console.log(JSON.stringify({ ...counts, megabytes: process.resourceUsage().maxRSS / 1024 }));
