import type { Raster } from "./raster.ts";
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

/** Turns full-range luma and chroma into RGB in place, by the BT.601 matrix. */
export function yccToRgb({ samples, channels, max }: Raster): void {
  const clamp = (value: number): number => Math.max(0, Math.min(max, Math.round(value)));
  for (let at = 0; at < samples.length; at += channels) {
    const [luma, blue, red] = [samples[at], samples[at + 1] - (max + 1) / 2, samples[at + 2] - (max + 1) / 2];
    samples[at] = clamp(luma + 1.402 * red);
    samples[at + 1] = clamp(luma - 0.344136 * blue - 0.714136 * red);
    samples[at + 2] = clamp(luma + 1.772 * blue);
  }
}
