import type { Image, Size } from "../../core/image.ts";
import { type ResizeOptions, resizeSettings } from "../../core/resize_plan.ts";
import { checkUse, UsageError } from "../messages.ts";
import type { Operation } from "../operation.ts";

/** The pixels of an image once it is resized. */
export function resizedPixels({ width, height }: Size, options: ResizeOptions): number {
  const scale = options.width ? options.width / width : (options.height ?? height) / height;
  return (options.width ?? width * scale) * (options.height ?? height * scale);
}

/** Checks what can be checked without an image: a side that is left out depends on it. */
export function checkResize(options: ResizeOptions): void {
  checkUse(() =>
    resizeSettings(
      { width: 1, height: 1, channels: 1 },
      { ...options, width: options.width ?? 1, height: options.height ?? 1 },
    ),
  );
}

export function operation(flags: ResizeOptions & { readonly size?: Size }): Operation<Image> {
  const { width, height } = flags.size ?? flags;
  if (width === undefined && height === undefined) throw new UsageError("Give --width, --height or --size");
  const options = { width, height, antialias: flags.antialias, align: flags.align };
  checkResize(options);
  return {
    kinds: ["picture"],
    outputs: () => [{ suffix: "", kind: "picture", make: (image) => image }],
    work: (size) => size.width * size.height + resizedPixels(size, options),
    pixels: (size) => resizedPixels(size, options),
    compute: (engine, image) => engine.resize(image, options),
    facts: ({ width, height }) => ({ width, height }),
  };
}
