import type { Channels, Image } from "../core/image.ts";
import { planResize, type ResizeOptions, resizeSettings, resizeSteps } from "../core/resize_plan.ts";
import { type Taps, weightOf } from "../core/resize_taps.ts";
import { compareArrays } from "./compare.ts";
import { noise, paint } from "./images.ts";
import { type Arrays, type Case, type Kernel, type Values, valuesOfImage } from "./kernel.ts";

const MODES = {
  antialiased: { antialias: true, align: "center", weightByAlpha: true },
  "two-taps": { antialias: false, align: "center", weightByAlpha: false },
  corner: { antialias: false, align: "corner", weightByAlpha: false },
} as const;

/** RGBA noise that is opaque, but for a faint row and one clear pixel at the very end. */
function nearlyOpaque(width: number, height: number): Image {
  const image = noise({ width, height }, 7, 4);
  for (let i = 0; i < width * height; i++) image.data[4 * i + 3] = Math.floor(i / width) === 2 ? i % 3 : 255;
  image.data[image.data.length - 1] = 0;
  return image;
}

function cases(): Case<ResizeOptions>[] {
  const of = (width: number, height: number, channels: Channels = 1): Image =>
    noise({ width, height }, width, channels);
  const jobs: Record<string, [Image, number, number]> = {
    "gray-up": [of(13, 9), 35, 22],
    "gray-half": [of(72, 18), 36, 9],
    "gray-down": [of(101, 67), 17, 9],
    "gray-alpha-up": [of(9, 11, 2), 21, 14],
    "gray-alpha-down": [of(53, 47, 2), 10, 7],
    "rgb-up": [of(11, 7, 3), 30, 19],
    "rgb-two-thirds": [of(48, 27, 3), 32, 18],
    "rgb-down": [of(97, 61, 3), 14, 11],
    "rgba-up": [of(8, 5, 4), 20, 13],
    "rgba-down": [of(64, 50, 4), 12, 6],
    "rgba-nearly-opaque": [nearlyOpaque(37, 23), 25, 15],
    "wider-and-lower": [of(7, 90, 3), 41, 5],
    "from-one-pixel": [of(1, 1, 3), 5, 3],
    "to-one-pixel": [of(39, 31, 3), 1, 1],
    "to-one-column": [of(6, 9, 3), 1, 14],
    "same-size": [of(9, 7, 4), 9, 7],
    // More than one workgroup of any shape, each way.
    wide: [of(700, 2), 1100, 19],
    "wide-and-deep": [of(1100, 90), 200, 18],
    "white-1801-to-200": [paint({ width: 1801, height: 3 }, () => 255), 200, 2],
    // Two taps' weights fall half way between two steps of 1/256.
    "weight-ties": [of(3, 3), 768, 2],
  };
  const all = Object.entries(jobs).flatMap(([name, [image, width, height]]) =>
    Object.entries(MODES).map(([mode, options]) => ({
      name: `${name}-${mode}`,
      image,
      options: { width, height, ...options },
    })),
  );
  const size = { width: 15, height: 10 };
  return [
    ...all,
    { name: "two-taps-by-alpha", image: of(21, 7, 4), options: { ...size, ...MODES["two-taps"], weightByAlpha: true } },
    { name: "alpha-as-colour", image: of(21, 7, 4), options: { ...size, ...MODES.antialiased, weightByAlpha: false } },
  ];
}

/** A row for each target pixel: its first source pixel, and then its weights. */
function valuesOfTaps(taps: Taps): Values {
  const pitch = 1 + taps.span;
  const data = new Int32Array(taps.count * pitch).map((_, at) => {
    const [i, column] = [Math.floor(at / pitch), at % pitch];
    return column === 0 ? taps.table[i] : weightOf(taps, i, column - 1);
  });
  return { data, shape: [taps.count, pitch] };
}

/** The taps of a resize in one step. Extreme shapes take several, and have no such pair. */
function stages({ image, options }: Case<ResizeOptions>): Arrays {
  const steps = resizeSteps(image, resizeSettings(image, options));
  if (steps.length !== 1) return {};
  const { rows, columns } = planResize(image, steps[0]);
  return { "row-taps": valuesOfTaps(rows), "column-taps": valuesOfTaps(columns) };
}

export const resizeKernel: Kernel<ResizeOptions> = {
  name: "resize",
  rule: "Every value is identical.",
  cases,
  stages,
  run: async (engine, { image, options }) => ({ image: valuesOfImage(await engine.resize(image, options)) }),
  compare: (_, expected, actual) => compareArrays(expected, actual),
};
