/** The Gaussian w(i) that fades a window out along each axis. Its sigma is 3/16 of the window. */
export function taper(window: number): number[] {
  const sigma = (3 * window) / 16;
  return Array.from({ length: window }, (_, i) => Math.exp(-(((i - (window - 1) / 2) / sigma) ** 2) / 2));
}

/** Turns the square root of a peak's power into the amplitude of its wave. */
export function amplitudeScale(window: number): number {
  return 2 / taper(window).reduce((sum, weight) => sum + weight) ** 2;
}
