import type { Image, Size } from "../core/image.ts";
import type { NpyArray, OutputFormat } from "../io/mod.ts";
import type { Engine } from "../mod.ts";
import type { CommonFlags } from "./flags.ts";

/** One of the files that an operation writes for each image. */
export interface Output<Result> {
  /** What follows the input's name, such as ".mask". The extension follows that. */
  readonly suffix: string;
  readonly kind: "picture" | "array";
  make(result: Result, input: Image): Image | NpyArray | Promise<Image>;
}

/** What one image command does to one image. Results must be cloneable, since they may pass between threads. */
export interface Operation<Result = unknown> {
  /** Whether it has a picture, and an array, to write when `-o` names a file. The first is the default. */
  readonly kinds: readonly Output<Result>["kind"][];
  /** What it writes, the chief output first. With `file`, that one is of the given kind and takes the given name. */
  outputs(file?: Output<Result>["kind"]): Output<Result>[];
  /** How many units of work an image is, counted as `SPEEDS` counts them. */
  work(input: Size): number;
  /** The pixels that it holds in memory for an image, if more than the image's own. */
  pixels?(input: Size): number;
  compute(engine: Engine, input: Image): Promise<Result>;
  /** What `--json` and the report say of a result. */
  facts(result: Result): Record<string, unknown>;
}

const OPERATIONS = {
  enhance: () => import("./operations/enhance.ts"),
  estimate: () => import("./operations/estimate.ts"),
  resize: () => import("./operations/resize.ts"),
  hog: () => import("./operations/hog.ts"),
};

export type OperationName = keyof typeof OPERATIONS;

/** All that a thread needs to build an operation and name its outputs. */
export interface Recipe {
  readonly name: OperationName;
  /** The command's parsed flags. */
  readonly flags: CommonFlags;
  readonly format: OutputFormat;
  /** The kind of the file, where `-o` names one. */
  readonly file?: Output<unknown>["kind"];
}

/** Loads an operation, which checks its flags. */
export async function loadOperation({ name, flags }: Pick<Recipe, "name" | "flags">): Promise<Operation> {
  return (await OPERATIONS[name]()).operation(flags as never);
}

/** Pictures are drawn only on request, so their code loads then. */
export const pictures = (): Promise<typeof import("../pictures/mod.ts")> => import("../pictures/mod.ts");
