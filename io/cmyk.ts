import { allocateSamples, type Samples } from "./samples.ts";

/** Turns amounts of ink, from 0 to `max`, into RGB, with no colour profile. */
export function cmykToRgb(inks: Samples, max: number): Samples {
  const rgb = allocateSamples((inks.length / 4) * 3, 8 * inks.BYTES_PER_ELEMENT);
  for (let from = 0, to = 0; from < inks.length; from += 4) {
    const light = 1 - inks[from + 3] / max;
    for (let channel = 0; channel < 3; channel++) rgb[to++] = Math.round((max - inks[from + channel]) * light);
  }
  return rgb;
}
