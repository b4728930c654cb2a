// The browser's own objects go straight in.
import { createEngine } from "ridgekit";

declare const device: GPUDevice;

await (await createEngine({ device })).estimate(new ImageData(64, 64));
// @ts-expect-error: with the DOM's types, only a GPUDevice will do
await createEngine({ device: {} });
