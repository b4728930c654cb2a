// Enhances print.png, in Node or Deno, and prints the backend and the pixels.
import { readFileSync } from "node:fs";
import { createEngine } from "ridgekit";
import { decodeImage } from "ridgekit/io";

const engine = await createEngine();
const { image } = await engine.enhance(await decodeImage(readFileSync("print.png")));
engine.dispose();
globalThis.console.log(JSON.stringify({ backend: engine.backend, pixels: [...image.data] }));
