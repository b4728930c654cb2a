import { show } from "../check.ts";
import { checkImage, type ImageInput } from "../image.ts";
import type { Enhancement } from "./options.ts";
import { nanosecondsOf } from "./tasks.ts";

export type Prints = Iterable<ImageInput> | AsyncIterable<ImageInput>;

/** No more prints are taken while those under way hold this many pixels. */
const MAX_PIXELS_UNDER_WAY = 2 ** 24;

/** About how long one WASM thread takes over prints that are not yet checked. A bad one counts for nothing. */
export function nanosecondsOfAll(prints: readonly ImageInput[]): number {
  return prints.reduce((sum, print) => sum + (nanosecondsOf(Object(print)) || 0), 0);
}

function ignore(): void {}

async function* each(prints: Prints): AsyncGenerator<ImageInput> {
  if (!(Symbol.iterator in Object(prints) || Symbol.asyncIterator in Object(prints))) {
    throw new TypeError(`enhanceAll needs an iterable of images, but got ${show(prints)}`);
  }
  yield* prints;
}

/**
 * Keeps up to `limit` prints under way, and yields their results in order, each as soon as it is ready.
 * A fault, in a print or in the source, is thrown after the results that come before it.
 */
export async function* enhanceAll(
  prints: Prints,
  enhance: (print: ImageInput) => Promise<Enhancement>,
  limit: number,
): AsyncGenerator<Enhancement, void> {
  const source = each(prints);
  const underWay: { readonly result: Promise<Enhancement>; readonly pixels: number }[] = [];
  let pixelsUnderWay = 0;
  let open = true;
  let taking: Promise<void> | undefined;
  /** Ends the wait for a print to be taken. */
  let wake = ignore;

  function start(result: Promise<Enhancement>, pixels: number): void {
    result.catch(ignore);
    underWay.push({ result, pixels });
    pixelsUnderWay += pixels;
  }

  const hasRoom = (): boolean => open && underWay.length < limit && pixelsUnderWay < MAX_PIXELS_UNDER_WAY;

  /** Runs beside the loop below, so that a slow source, such as a scanner, holds back no finished result. */
  async function take(): Promise<void> {
    do {
      try {
        const { done, value } = await source.next();
        if (done) open = false;
        if (!open) continue;
        // A copy, since a source may fill the same buffer with its next print.
        const print = checkImage(value);
        start(enhance({ ...print, data: print.data.slice() }), print.width * print.height);
      } catch (error) {
        open = false;
        start(Promise.reject(error), 0);
      } finally {
        wake();
      }
    } while (hasRoom());
    taking = undefined;
  }

  try {
    while (open || underWay.length > 0) {
      if (hasRoom()) taking ??= take();
      if (underWay.length === 0) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      const result = await underWay[0].result;
      pixelsUnderWay -= underWay.shift()!.pixels;
      yield result;
    }
  } finally {
    open = false;
    // A source that is busy closes once it has answered, which may be never.
    const closed = source.return(undefined);
    if (taking) closed.catch(ignore);
    else await closed;
  }
}
