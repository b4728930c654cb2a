// Smoothing: from each cell's own wave to a direction and a spacing that its neighbours bear out.
import { diffuse, soften } from "./grid.ts";

/** What the kernels measure in each cell of the working image. */
export interface Readings {
  readonly omegaX: Float32Array;
  readonly omegaY: Float32Array;
  readonly quality: Float32Array;
  /** Two sums over the cell's pixels: the size of the detail, then the gray value. */
  readonly sums: Uint16Array;
}

export interface Flow {
  /** The wave vector with its angle doubled, so that opposite vectors agree. Its length means nothing. */
  readonly cosine: Float32Array;
  readonly sine: Float32Array;
  /** Radians a working pixel. */
  readonly omega: Float32Array;
  /** The quality that remains when the nearest cells' directions are averaged, from 0 to 1. */
  readonly clarity: Float32Array;
  /** The same over several ridges each way, which chance does not keep up. */
  readonly support: Float32Array;
}

/** In cells. Far enough to bridge a scar; where ridges are clear, the near cells outweigh it. */
const WIDE_SIGMA = 3;
/** In cells. Spacing changes more slowly than direction does. */
const SPACING_SIGMA = 1.7;
/** Keeps divisions finite where no window found a wave. */
const TINY = 1e-12;

export function smoothFlow({ omegaX, omegaY, quality }: Readings, width: number): Flow {
  const count = quality.length;
  const [cosine, sine, omega, weight] = [0, 1, 2, 3].map(() => new Float32Array(count));
  for (let i = 0; i < count; i++) {
    const x = omegaX[i];
    const y = omegaY[i];
    const length2 = x * x + y * y + TINY;
    weight[i] = quality[i] * quality[i];
    cosine[i] = (weight[i] * (x * x - y * y)) / length2;
    sine[i] = (weight[i] * 2 * x * y) / length2;
    omega[i] = Math.sqrt(length2);
  }
  const [nearCosine, nearSine] = [cosine, sine].map((part) => soften(part.slice(), width));
  const [wideCosine, wideSine] = [cosine, sine].map((part) => diffuse(part.slice(), width, WIDE_SIGMA));

  const [clarity, support] = [nearCosine, nearSine];
  for (let i = 0; i < count; i++) {
    const wide = Math.sqrt(wideCosine[i] * wideCosine[i] + wideSine[i] * wideSine[i]);
    clarity[i] = Math.sqrt(Math.sqrt(nearCosine[i] * nearCosine[i] + nearSine[i] * nearSine[i]));
    support[i] = Math.sqrt(wide);
    // A wave across the wider flow is a crease or a scar, however clear it is: it loses its weight.
    const trust = 0.5 + (0.5 * (cosine[i] * wideCosine[i] + sine[i] * wideSine[i])) / (weight[i] * wide + TINY);
    cosine[i] *= trust;
    sine[i] *= trust;
    weight[i] *= trust;
    omega[i] *= weight[i];
  }
  for (const part of [cosine, sine]) soften(part, width);
  for (const part of [omega, weight]) diffuse(part, width, SPACING_SIGMA);
  for (let i = 0; i < count; i++) {
    cosine[i] += wideCosine[i];
    sine[i] += wideSine[i];
    omega[i] = (omega[i] + TINY) / (weight[i] + TINY);
  }
  return { cosine, sine, omega, clarity, support };
}
