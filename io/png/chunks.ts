import { bytesOf, type Reader } from "../bytes.ts";
import { corrupt } from "../error.ts";

export const SIGNATURE = "\x89PNG\r\n\x1a\n";
/** The colour type of an image of 1, 2, 3 and 4 channels. */
export const COLOUR_TYPES = [0, 4, 2, 6];

/** The generator of CRC-32, lowest power first. */
const POLYNOMIAL = 0xedb88320;
let remainders: Int32Array | undefined;

/** Entry `256 * n + b` is the remainder of byte `b` followed by `n` zero bytes. */
function makeRemainders(): Int32Array {
  const table = new Int32Array(4 * 256);
  for (let i = 0; i < table.length; i++) {
    let remainder = i < 256 ? i : table[i - 256];
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? POLYNOMIAL : 0);
    table[i] = remainder;
  }
  return table;
}

/** CRC-32, four bytes a step. */
function crc32(bytes: Uint8Array): number {
  const table = (remainders ??= makeRemainders());
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [crc, i] = [-1, 0];
  for (; i + 4 <= bytes.length; i += 4) {
    crc ^= view.getInt32(i, true);
    crc =
      table[768 + (crc & 255)] ^ table[512 + ((crc >> 8) & 255)] ^ table[256 + ((crc >> 16) & 255)] ^ table[crc >>> 24];
  }
  for (; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** The chunks that shape the picture. A wrong checksum on any other, such as a comment, does no harm. */
const CHECKED = ["IHDR", "PLTE", "IDAT", "tRNS", "pHYs", "eXIf"];

export function readChunk(reader: Reader): { type: string; body: Uint8Array } {
  const length = reader.u32();
  const start = reader.at;
  const type = reader.text(4);
  if (!/^[A-Za-z]{4}$/.test(type)) throw corrupt(`byte ${start} should begin a chunk`);
  const body = reader.take(length);
  const covered = reader.bytes.subarray(start, reader.at);
  const checksum = reader.u32();
  if (CHECKED.includes(type) && checksum !== crc32(covered))
    throw corrupt(`the checksum of its ${type} chunk is wrong`);
  return { type, body };
}

/** A 32-bit field's bytes, highest first. */
export function word(value: number): number[] {
  return [value >>> 24, (value >> 16) & 255, (value >> 8) & 255, value & 255];
}

export function writeChunk(type: string, body: ArrayLike<number>): Uint8Array {
  const chunk = new Uint8Array(body.length + 12);
  chunk.set(word(body.length));
  chunk.set(bytesOf(type), 4);
  chunk.set(body, 8);
  chunk.set(word(crc32(chunk.subarray(4, -4))), chunk.length - 4);
  return chunk;
}
