/** How a language writes the steps of an unrolled transform. Each call emits one step and returns its result's name. */
export interface Arithmetic {
  input(index: number): string;
  add(a: string, b: string): string;
  subtract(a: string, b: string): string;
  scale(a: string, factor: number): string;
  /** Sees each result of each transform of n >= 4, and may rename it. Slots hold cosines 0 to n/2, then sines from 1. */
  settle?(value: string, n: number, slot: number): string;
}

/** Bins 0 to n/2 of a real signal's transform, as sums over cosines and over sines: X(k) = cos[k] - i sin[k]. */
export interface HalfSpectrum {
  readonly cos: string[];
  /** Bins 0 and n/2 have no entry, since their sines are zero. */
  readonly sin: string[];
}

/**
 * Emits a split-radix FFT of `n` real values as straight-line code: 198 operations for 32 values.
 * The recursion is depth first and asks for each input at its first use, which keeps few values alive at once.
 */
export function emitRealFft(n: number, ops: Arithmetic, first = 0, step = 1): HalfSpectrum {
  const { add, subtract, scale } = ops;
  if (n === 1) return { cos: [ops.input(first)], sin: [] };
  if (n === 2) {
    const [a, b] = [ops.input(first), ops.input(first + step)];
    return { cos: [add(a, b), subtract(a, b)], sin: [] };
  }
  // The transforms of the samples at 2j, 4j + 1 and 4j + 3.
  const even = emitRealFft(n / 2, ops, first, 2 * step);
  const one = emitRealFft(n / 4, ops, first + step, 4 * step);
  const three = emitRealFft(n / 4, ops, first + 3 * step, 4 * step);
  const [half, quarter, eighth] = [n / 2, n / 4, n / 8];
  const cos: string[] = [];
  const sin: string[] = [];

  const setCos = (k: number, value: string): void => void (cos[k] = ops.settle?.(value, n, k) ?? value);
  const setSin = (k: number, value: string): void => void (sin[k] = ops.settle?.(value, n, half + k) ?? value);

  /** Bins k and n/2 - k, from the even samples' bin and the odd samples' share of it. */
  function butterfly(k: number, oddCos: string, oddSin: string): void {
    setCos(k, add(even.cos[k], oddCos));
    setCos(half - k, subtract(even.cos[k], oddCos));
    setSin(k, add(oddSin, even.sin[k]));
    setSin(half - k, subtract(oddSin, even.sin[k]));
  }
  function twiddle(part: HalfSpectrum, k: number, turns: number): [string, string] {
    const [c, s] = [Math.cos((2 * Math.PI * turns) / n), Math.sin((2 * Math.PI * turns) / n)];
    return [subtract(scale(part.cos[k], c), scale(part.sin[k], s)), add(scale(part.cos[k], s), scale(part.sin[k], c))];
  }

  const sum = add(one.cos[0], three.cos[0]);
  setCos(0, add(even.cos[0], sum));
  setCos(half, subtract(even.cos[0], sum));
  setCos(quarter, even.cos[quarter]);
  setSin(quarter, subtract(one.cos[0], three.cos[0]));
  if (n >= 8) {
    const [a, b] = [one.cos[eighth], three.cos[eighth]];
    butterfly(eighth, scale(subtract(a, b), Math.SQRT1_2), scale(add(a, b), Math.SQRT1_2));
  }
  for (let k = 1; k < eighth; k++) {
    const [oneCos, oneSin] = twiddle(one, k, k);
    const [threeCos, threeSin] = twiddle(three, k, 3 * k);
    butterfly(k, add(oneCos, threeCos), add(oneSin, threeSin));
    butterfly(quarter - k, subtract(oneSin, threeSin), subtract(oneCos, threeCos));
  }
  return { cos, sin };
}
