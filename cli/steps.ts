// The steps that one image goes through. They are the same on the main thread and in a worker.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Image, Size } from "../core/image.ts";
import { type DecodedImage, decodeImage, encodeImage, encodeNpy } from "../io/mod.ts";
import type { CommonFlags } from "./flags.ts";
import { explain } from "./messages.ts";
import type { Operation, Recipe } from "./operation.ts";
import { STANDARD } from "./paths.ts";
import type { Item } from "./plan.ts";
import { save } from "./save.ts";

/** An item to work on, and those of its outputs that are there already. */
export interface Work extends Item {
  readonly kept: readonly string[];
}

/** What is known of an image that is done. */
export interface Done {
  readonly backend: string;
  readonly facts: Record<string, unknown>;
  readonly pages: number;
  /** What it held in memory. */
  readonly pixels: number;
}

export async function readImage(path: string, { raw }: Pick<CommonFlags, "raw">): Promise<DecodedImage> {
  const name = path === STANDARD ? "standard input" : path;
  let bytes: Uint8Array;
  try {
    bytes = path === STANDARD ? await buffer(process.stdin) : readFileSync(path);
  } catch (cause) {
    const reason = path.includes("\ufffd") ? "its name is not UTF-8; rename it, or save the list so" : explain(cause);
    throw new Error(`Cannot read ${name}: ${reason}`, { cause });
  }
  return decodeImage(bytes, { name, raw }).catch((error: Error) => {
    error.message = error.message.replace("need their size given", "need --raw WxH");
    throw error;
  });
}

/** The pixels that an operation holds for an image. */
export function pixelsHeld(operation: Operation, size: Size): number {
  return Math.max(size.width * size.height, operation.pixels?.(size) ?? 0);
}

/** An image, and what the operation made of it. */
export interface Computed {
  readonly work: Work;
  readonly image: Image;
  readonly result: unknown;
}

/** Encodes and saves the outputs that are missing, one at a time. */
export async function writeOutputs(operation: Operation, recipe: Recipe, computed: Computed): Promise<void> {
  const { work, image, result } = computed;

  for (const [index, output] of operation.outputs(recipe.file).entries()) {
    const path = work.outputs[index];
    if (work.kept.includes(path)) continue;
    const made = await output.make(result, image);
    const bytes = "shape" in made ? encodeNpy(made) : await encodeImage(made, { format: recipe.format });
    if (path === STANDARD) process.stdout.write(bytes);
    else save(path, bytes, { replace: recipe.flags.force, keep: recipe.flags.skipExisting });
  }
}
