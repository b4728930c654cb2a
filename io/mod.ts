/**
 * Image files and NumPy arrays, as bytes in and bytes out. Each format's code loads when that format first turns up.
 *
 * @module
 */
export { type DecodedImage, decodeImage, type DecodeOptions, type ImageFormat } from "./decode.ts";
export { encodeImage, type EncodeOptions, type OutputFormat } from "./encode.ts";
export { ImageFileError } from "./error.ts";
export { decodeNpy, encodeNpy, type NpyArray, type NpyData } from "./npy.ts";
export type { RawOptions } from "./raw.ts";
