// Other resizers and HOGs. Those in JavaScript go from plain bytes to plain bytes, as ridgekit does.
import { writeFileSync } from "node:fs";
import type { Image, Size } from "../mod.ts";
import { baseline, PYTHON, runPeer, scratch } from "./peers.ts";

/** Prepares one resize, and returns the work to time. */
export type Resizer = (image: Image, size: Size) => () => unknown;

async function openCvJs(): Promise<Resizer> {
  const cv = await (await import("@techstark/opencv-js")).default;
  return ({ data, width, height, channels }, size) =>
    () => {
      const source = new cv.Mat(height, width, [cv.CV_8UC1, cv.CV_8UC2, cv.CV_8UC3, cv.CV_8UC4][channels - 1]);
      const target = new cv.Mat();
      source.data.set(data);
      cv.resize(source, target, new cv.Size(size.width, size.height), 0, 0, cv.INTER_LINEAR);
      const result = target.data.slice();
      source.delete();
      target.delete();
      return result;
    };
}

/** pica takes only RGBA, which is made beforehand. Its Hamming filter is as wide as a triangle. */
async function pica(): Promise<Resizer> {
  const { Pica } = await import("pica");
  const resizer = new Pica({ features: ["js", "wasm"] });
  return ({ data, width, height, channels }, size) => {
    const valueAt = (pixel: number, channel: number): number =>
      channel === 3 && channels < 4 ? 255 : data[pixel * channels + (channel % channels)];
    const src = new Uint8Array(4 * width * height).map((_, i) => valueAt(i >> 2, i & 3));
    const options = { src, width, height, toWidth: size.width, toHeight: size.height, filter: "hamming" } as const;
    return () => resizer.resizeBuffer(options);
  };
}

async function sharp(): Promise<Resizer> {
  const open = (await import("sharp")).default;
  open.concurrency(1);
  open.cache(false);
  return ({ data, width, height, channels }, size) =>
    () => {
      const resized = open(data, { raw: { width, height, channels } }).resize({
        ...size,
        fit: "fill",
        kernel: "linear",
      });
      // Or sharp would give three channels for one.
      return (channels === 1 ? resized.toColourspace("b-w") : resized).raw().toBuffer();
    };
}

/** The peers in JavaScript that load here, by name. */
export async function loadResizers(antialias: boolean): Promise<[string, Resizer][]> {
  const found: [string, Resizer][] = [];
  for (const [name, load] of Object.entries(antialias ? { pica, sharp } : { "opencv-js": openCvJs })) {
    await load().then(
      (resizer) => found.push([name, resizer]),
      (error: Error) => console.log(`No figure for ${name}: ${error.message}`),
    );
  }
  return found;
}

const PYTHON_PEERS = {
  opencv_resize: "native OpenCV",
  pillow_resize: "Pillow",
  opencv_hog: "native OpenCV",
  skimage_hog: "scikit-image",
};

/** The milliseconds of a peer in Python, under its name, or nothing if it cannot run. */
export function timePython(peer: keyof typeof PYTHON_PEERS, image: Image, size?: Size): Record<string, number> {
  const path = scratch("image.raw");
  writeFileSync(path, image.data);
  const sides = [image, size].flatMap((each) => (each ? [`${each.width}`, `${each.height}`] : []));
  const name = PYTHON_PEERS[peer];
  const [row] = runPeer<{ ms: number }>(name, PYTHON, baseline("resize_hog_cpu.py"), peer, path, ...sides) ?? [];
  return row ? { [name]: row.ms } : {};
}

/** Table columns for our time, and for each peer's with how many times ours it is. */
export function besidePeers({ ridgekit, ...peers }: Record<string, number>): Record<string, number> {
  const columns = Object.entries(peers).flatMap(([name, ms]) => [
    [name, ms],
    [`x ${name}`, ms / ridgekit],
  ]);
  return { ridgekit, ...Object.fromEntries(columns) };
}

export function nameOf({ width, height, channels }: Image): string {
  return `${["gray", "gray and alpha", "RGB", "RGBA"][channels - 1]} ${width}x${height}`;
}
