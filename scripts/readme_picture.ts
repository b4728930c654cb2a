// Draws the README's picture: the synthetic sample, its enhancement and its ridge field.
import { writeFile } from "node:fs/promises";
import { encodeImage } from "../io/mod.ts";
import { createEngine } from "../mod.ts";
import { comparePicture } from "../pictures/mod.ts";
import { samplePrint } from "../synthetic/mod.ts";

const PATH = "docs/images/before_after.png";

const { image } = samplePrint();
const engine = await createEngine({ backend: "wasm" });
const enhancement = await engine.enhance(image, { maps: true });
engine.dispose();
await writeFile(PATH, await encodeImage(comparePicture(image, enhancement)));
console.log(`Wrote ${PATH}`);
