// Must type-check strictly, with or without the DOM's types, and with neither Node's nor WebGPU's.
import { createEngine, type Engine, type Estimate, type Image, toGray } from "ridgekit";
import { conform, type Report } from "ridgekit/conformance";
import { decodeImage, encodeImage } from "ridgekit/io";
import { differencePicture } from "ridgekit/pictures";
import * as reference from "ridgekit/reference";
import { samplePrint } from "ridgekit/synthetic";

const engine: Engine = await createEngine({ backend: "wasm", threads: 2 });
const print: Image = toGray(await decodeImage(await encodeImage(samplePrint().image)));
const { image } = await engine.enhance(print);

export const maps: Estimate = await engine.estimate(print, { window: 32, stride: 8 });
export const picture: Image = differencePicture(print.data, image.data, print);
export const reports: Report[] = [await conform(engine), await conform({ smqt: reference.smqt })];

// The types are real, and have not decayed to `any`.
// @ts-expect-error: no such backend
await createEngine({ backend: "cuda" });
// @ts-expect-error: not a device
await createEngine({ device: 1 });
// @ts-expect-error: no such window
await engine.estimate(print, { window: 24 });
