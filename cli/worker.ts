// A worker of the pool. It takes a small image all the way on WASM; for others it only decodes and encodes.
import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { buffersOf } from "../core/buffers.ts";
import type { DecodedImage } from "../io/mod.ts";
import { createEngine, type Engine } from "../mod.ts";
import { LARGE_PIXELS } from "./costs.ts";
import { loadOperation, type Recipe } from "./operation.ts";
import { type Computed, type Done, pixelsHeld, readImage, type Work, writeOutputs } from "./steps.ts";

/** Either an image to start on, with the backend to finish it here if it is small; or a result to write. */
export type Request = { readonly work: Work; readonly backend?: "wasm" | "reference" } | Computed;
/** Errors travel as values, since cloning one drops its code. */
export interface Reply {
  readonly done?: Done;
  readonly image?: DecodedImage;
  readonly error?: { readonly message: string; readonly code?: string };
}

const recipe: Recipe = workerData;
const operation = await loadOperation(recipe);
let engine: Engine | undefined;

async function serve(request: Request): Promise<Reply> {
  if ("result" in request) {
    await writeOutputs(operation, recipe, request);
    return {};
  }
  const { work, backend } = request;
  const image = await readImage(work.input, recipe.flags);
  const pixels = pixelsHeld(operation, image);
  if (!backend || pixels > LARGE_PIXELS) return { image };
  engine ??= await createEngine({ backend, threads: 1 });
  const result = await operation.compute(engine, image);
  await writeOutputs(operation, recipe, { work, image, result });
  return { done: { backend, facts: operation.facts(result), pages: image.pages, pixels } };
}

export default async function handle(request: Request): Promise<unknown> {
  const reply = await serve(request).catch(({ message, code }): Reply => ({ error: { message, code } }));
  return move({ [valueSymbol]: reply, [transferableSymbol]: buffersOf(reply) });
}
