// The form that each kernel's cases and rules take. To add a kernel, write a `Kernel` and list it in kernels.ts.
import type { Image } from "../core/image.ts";
import type { Engine } from "../engine/engine.ts";

/** An array in C order. The axes of a result are rows, columns, then any others. */
export interface Values {
  readonly shape: readonly number[];
  readonly data: Uint8Array | Int32Array | Float32Array | Float64Array;
}

/** Arrays by name. An exported folder holds each as `NAME.npy`, so a name has only letters, digits, `-` and `_`. */
export type Arrays = Readonly<Record<string, Values>>;

/** One input. It is the same on every run, and small enough for a software GPU. */
export interface Case<Options = object> {
  /** Unique within its kernel, and fit for a folder's name: letters, digits, `-` and `_`. */
  readonly name: string;
  readonly image: Image;
  /** Plain JSON. It names every option whose default could change. */
  readonly options: Options;
}

/** Why a result is refused. */
export interface Failure {
  /** The whole story, in one line. */
  readonly message: string;
  /** The array at fault. */
  readonly output?: string;
  /** The value at fault, one index for each axis. */
  readonly at?: readonly number[];
  readonly expected?: number;
  readonly actual?: number;
}

export interface Comparison {
  /** The greatest error outside the near ties, measured as the kernel's rule says. */
  readonly worstError: number;
  /** How many cells are excused because the reference shows a near tie there. */
  readonly nearTies: number;
  /** The first fault, if there is one. The comparison stops at it. */
  readonly failure?: Failure;
}

/** How one operation is exercised and judged. The expected result is always `run` on the reference engine. */
export interface Kernel<Options = object> {
  /** The engine's method. */
  readonly name: string;
  /** What agreement means, in a sentence. */
  readonly rule: string;
  cases(): Case<Options>[];
  /** Calls the method, and names the arrays of its result. */
  run(engine: Engine, input: Case<Options>): Promise<Arrays>;
  /** The reference's intermediates, for someone who hunts a fault in a port. They are exported, and not judged. */
  stages?(input: Case<Options>): Arrays | Promise<Arrays>;
  /** Judges a result. `actual` is known to have the names and shapes of `expected`, but may be of any number type. */
  compare(input: Case<Options>, expected: Arrays, actual: Arrays): Comparison;
}

/** An image as an array: rows by columns, and by channels if it has several. */
export function valuesOfImage({ data, width, height, channels }: Image): Values {
  return { data, shape: channels > 1 ? [height, width, channels] : [height, width] };
}
