/** Complex numbers, as their real and imaginary parts. */
export interface Signal {
  readonly re: Float64Array;
  readonly im: Float64Array;
}

const roots = new Map<number, Signal>();

/** exp(-2 pi i k / n) for each k under n. */
function rootsOfUnity(n: number): Signal {
  if (!roots.has(n)) {
    const angles = Float64Array.from({ length: n }, (_, k) => (-2 * Math.PI * k) / n);
    roots.set(n, { re: angles.map(Math.cos), im: angles.map(Math.sin) });
  }
  return roots.get(n)!;
}

/** Transforms each row of an n by n signal, and writes it as a column. n is a power of two. */
function rowsToColumns(input: Signal, n: number): Signal {
  const root = rootsOfUnity(n);
  const re = new Float64Array(n * n);
  const im = new Float64Array(n * n);

  /** Cooley and Tukey's step: X(k) = Even(k) + root^k Odd(k), and half a turn later the same with a minus. */
  function transform(from: number, step: number, to: number): void {
    const half = n / step / 2;
    if (step === n) {
      re[to] = input.re[from];
      im[to] = input.im[from];
      return;
    }
    transform(from, 2 * step, to);
    transform(from + step, 2 * step, to + half * n);
    for (let k = 0; k < half; k++) {
      const even = to + k * n;
      const odd = even + half * n;
      const turnedRe = re[odd] * root.re[k * step] - im[odd] * root.im[k * step];
      const turnedIm = re[odd] * root.im[k * step] + im[odd] * root.re[k * step];
      re[odd] = re[even] - turnedRe;
      im[odd] = im[even] - turnedIm;
      re[even] += turnedRe;
      im[even] += turnedIm;
    }
  }

  for (let row = 0; row < n; row++) transform(row * n, 1, row);
  return { re, im };
}

/** The discrete Fourier transform of n by n real values. Bin (kx, ky) is at `ky * n + kx`, both taken modulo n. */
export function fft2d(values: Float64Array, n: number): Signal {
  return rowsToColumns(rowsToColumns({ re: values, im: new Float64Array(n * n) }, n), n);
}
