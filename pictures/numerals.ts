import type { Image } from "../core/image.ts";
import { drawLine } from "./canvas.ts";

/** The characters of a legend as pen strokes. Each point is two digits, x from 0 to 4 and y from 0 down to the base at 8. */
const STROKES: Readonly<Record<string, string>> = {
  "0": "10 30 42 46 38 18 06 02 10",
  "1": "12 30 38",
  "2": "01 10 30 41 43 08 48",
  "3": "01 10 30 41 43 34 24,34 45 47 38 18 07",
  "4": "38 30 06 46",
  "5": "40 10 04 13 33 44 47 38 18 07",
  "6": "41 30 10 02 07 18 38 47 44 33 13 04",
  "7": "00 40 18",
  "8": "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
  "9": "07 18 38 46 41 30 10 01 04 15 35 44",
  ".": "27 28",
  "-": "15 35",
  "+": "05 45,23 27",
  e: "05 45 44 33 13 04 07 18 48",
  p: "09 03 33 44 46 37 07",
  x: "03 48,43 08",
};
/** The height of a digit and the step to the next, in the strokes' units. */
const HEIGHT = 8;
const ADVANCE = 6.5;

export interface Label {
  readonly text: string;
  readonly x: number;
  readonly top: number;
  readonly height: number;
  /** The share of the text that lies left of `x`. */
  readonly align: number;
}

/** Writes a number, or "px", in dark gray. */
export function drawLabel(picture: Image, { text, x, top, height, align }: Label): void {
  const unit = height / HEIGHT;
  const pen = { colour: [40, 40, 40] as const, width: 0.9 * unit };
  [...text].forEach((character, index) => {
    const left = x + unit * ADVANCE * (index - align * text.length) + unit;
    for (const stroke of STROKES[character]?.split(",") ?? []) {
      const points = stroke.split(" ").map(([u, v]) => [left + unit * Number(u), top + unit * Number(v)] as const);
      for (let i = 1; i < points.length; i++) drawLine(picture, [...points[i - 1], ...points[i]], pen);
    }
  });
}
