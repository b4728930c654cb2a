import { ImageFileError } from "./error.ts";
import type { Raster } from "./raster.ts";
import { Directory, TAG } from "./tiff/directory.ts";

/** Reads an Exif block, which is a TIFF file without pixels. A damaged one says nothing. */
export function readExif(bytes: Uint8Array): Pick<Raster, "orientation" | "resolution"> {
  try {
    const directory = Directory.first(bytes);
    return { orientation: directory.number(TAG.Orientation, 1), resolution: directory.resolution() };
  } catch (error) {
    if (error instanceof ImageFileError) return {};
    throw error;
  }
}
