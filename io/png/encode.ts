import { join } from "../../core/backend.ts";
import type { Image } from "../../core/image.ts";
import { bytesOf } from "../bytes.ts";
import { METRES_AN_INCH } from "../resolution.ts";
import { loadZlib } from "../zlib.ts";
import { COLOUR_TYPES, SIGNATURE, word, writeChunk } from "./chunks.ts";

const FILTER_UP = 2;
const UNIT_METRE = 1;

/** Takes from each row the one above. Trying all five filters would cost more than the rest of encoding. */
function filterRows({ data, height }: Image): Uint8Array {
  const pitch = data.length / height;
  const rows = new Uint8Array(data.length + height);
  rows.set(data.subarray(0, pitch), 1);
  for (let from = pitch, to = pitch + 1; from < data.length;) {
    rows[to++] = FILTER_UP;
    for (const end = from + pitch; from < end; from++) rows[to++] = data[from] - data[from - pitch];
  }
  return rows;
}

export async function encode(image: Image): Promise<Uint8Array> {
  const { width, height, channels, dpi = 0, dpiY = dpi } = image;
  const zlib = await loadZlib();
  const density = [dpi, dpiY].flatMap((value) => word(Math.round(value / METRES_AN_INCH)));
  return join([
    bytesOf(SIGNATURE),
    writeChunk("IHDR", [...word(width), ...word(height), 8, COLOUR_TYPES[channels - 1], 0, 0, 0]),
    ...(dpi > 0 ? [writeChunk("pHYs", [...density, UNIT_METRE])] : []),
    writeChunk("IDAT", zlib.deflate(filterRows(image))),
    writeChunk("IEND", []),
  ]);
}
