import { MAX_PIXELS, MAX_SIDE, type Size } from "../core/image.ts";

/** A file that cannot be read: empty, truncated, corrupt, too large, or of a kind that is not supported. */
export class ImageFileError extends Error {
  override readonly name = "ImageFileError";
  /** The cause alone, without the file's name. */
  readonly reason: string;
  /** The `name` that the caller gave. */
  readonly file: string | undefined;

  constructor(reason: string, file?: string) {
    super(`Cannot read ${file ?? "the file"}: ${reason}`);
    this.reason = reason;
    this.file = file;
  }
}

export function truncated(): ImageFileError {
  return new ImageFileError("it is truncated (the data ends before the picture does)");
}

export function corrupt(detail: string): ImageFileError {
  return new ImageFileError(`it is corrupt (${detail})`);
}

export function unsupported(variant: string): ImageFileError {
  return new ImageFileError(`${variant} is not supported`);
}

/** Every decoder calls this on its header, before it allocates anything. */
export function checkStatedSize({ width, height }: Size): void {
  if (!(width >= 1 && height >= 1)) throw corrupt(`its header states a size of ${width}x${height}`);
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS) {
    throw new ImageFileError(
      `it is too large (${width}x${height}; the limit is ${MAX_PIXELS / 1e6} megapixels and ${MAX_SIDE} on a side)`,
    );
  }
}
