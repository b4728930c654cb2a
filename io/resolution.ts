import type { Image } from "../core/image.ts";

export type Resolution = Pick<Image, "dpi" | "dpiY">;

export const METRES_AN_INCH = 0.0254;
export const CENTIMETRES_AN_INCH = 2.54;

/** A file's resolution to a hundredth of a dpi, or none if it states zero or no number. */
export function fromDpi(across: number, down = across): Resolution {
  const [dpi, dpiY] = [across, down].map((value) => Math.round(value * 100) / 100);
  if (!(dpi > 0 && dpi < Infinity)) return {};
  return dpiY > 0 && dpiY < Infinity && dpiY !== dpi ? { dpi, dpiY } : { dpi };
}

/** Pixels a metre are stored whole, so 96 dpi comes back as 96.012: prefer the whole dpi that gives the same count. */
export function fromPixelsAMetre(across: number, down: number): Resolution {
  const [dpi, dpiY] = [across, down].map((count) => {
    const whole = Math.round(count * METRES_AN_INCH);
    return Math.abs(whole / METRES_AN_INCH - count) < 1 ? whole : count * METRES_AN_INCH;
  });
  return fromDpi(dpi, dpiY);
}
