import { join } from "../../core/backend.ts";
import { bytesOf } from "../bytes.ts";
import { corrupt, unsupported } from "../error.ts";
import { decodeSamples } from "../jpeg/decode.ts";
import { readSegments } from "../jpeg/segments.ts";
import type { Expander } from "./compression.ts";
import { type Directory, TAG } from "./directory.ts";
import { type Layout, PHOTOMETRIC } from "./layout.ts";

/** Four quantization and eight Huffman tables take less than this. */
const MAX_TABLE_BYTES = 4096;

/** Each strip or tile is a JPEG stream, whose tables may be stored once for all. */
export function createJpegExpander(directory: Directory, { bits, block, photometric }: Layout): Expander {
  if (bits !== 8 || (block.channels !== 1 && block.channels !== 3)) {
    throw unsupported(`JPEG in TIFF with ${block.channels} samples of ${bits} bits`);
  }
  const tables = Uint8Array.from(directory.numbers(TAG.JPEGTables, MAX_TABLE_BYTES)).subarray(2, -2);
  // TIFF, not the stream, says whether the colours are YCbCr. An Adobe segment passes that on to the decoder.
  const start = bytesOf(
    `\xff\xd8\xff\xee\0\x0eAdobe\0\x64\0\0\0\0${photometric === PHOTOMETRIC.YCBCR ? "\x01" : "\0"}`,
  );
  return (stored) => {
    const segments = readSegments(join([start, tables, stored.subarray(2)]));
    const { width, height, components } = segments.frame;
    if (width !== block.width || height > block.height || components !== block.channels) {
      throw corrupt(`a JPEG of ${width}x${height}x${components} does not fit its strip or tile`);
    }
    return decodeSamples(segments);
  };
}
