import type { Point } from "./flow.ts";
import { type PrintOptions, printSettings } from "./options.ts";
import { blankPrint, press, scan, syntheticPrint, type SyntheticPrint } from "./print.ts";

/** A worn loop, dry in one place and wet in another, that enhancement visibly helps. */
export function samplePrint(): SyntheticPrint {
  return syntheticPrint({
    seed: 5,
    width: 384,
    height: 480,
    noise: 0.4,
    scars: 2,
    dry: 0.8,
    wet: 0.7,
    unevenLight: 0.25,
  });
}

/** A right hand, from index to little finger: each one's top left corner and how it is drawn. */
const HAND: readonly (Point & PrintOptions)[] = [
  { x: 60, y: 480, width: 360, height: 520, angle: 0.12, pattern: "whorl", wet: 0.4 },
  { x: 440, y: 220, width: 370, height: 540, angle: 0.02, pattern: "loop", scars: 1 },
  { x: 830, y: 380, width: 360, height: 520, angle: -0.08, pattern: "loop", dry: 0.4, wet: 0.3 },
  { x: 1220, y: 760, width: 310, height: 450, angle: -0.2, pattern: "arch", dry: 0.6 },
];

/** Four fingers on a platen of 1600x1500 pixels at 500 ppi. */
export function syntheticSlap({ seed = 1, noise = 0.2 }: Pick<PrintOptions, "seed" | "noise"> = {}): SyntheticPrint {
  const platen = printSettings({ seed, noise, width: 1600, height: 1500 });
  const { image, truth } = blankPrint(platen, 500);
  const fingers = HAND.map(({ x: left, y: top, ...options }, index) => {
    const finger = press(printSettings({ ...options, noise, seed: (HAND.length * seed + index) | 0 }));
    const { width, height } = finger.image;
    const paste = (from: Uint8Array | Float32Array, to: Uint8Array | Float32Array): void => {
      for (let y = 0; y < height; y++)
        to.set(from.subarray(y * width, (y + 1) * width), (top + y) * image.width + left);
    };
    paste(finger.image.data, image.data);
    paste(finger.truth.mask.data, truth.mask.data);
    paste(finger.truth.orientation, truth.orientation);
    paste(finger.truth.period, truth.period);
    const move = <T extends Point>(point: T): T => ({ ...point, x: point.x + left, y: point.y + top });
    return { minutiae: finger.truth.minutiae.map(move), singularities: finger.truth.singularities.map(move) };
  });
  scan(image, platen);
  const minutiae = fingers.flatMap((finger) => finger.minutiae);
  return { image, truth: { ...truth, minutiae, singularities: fingers.flatMap((finger) => finger.singularities) } };
}
