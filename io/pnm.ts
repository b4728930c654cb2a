import { Reader } from "./bytes.ts";
import { checkStatedSize, corrupt, truncated } from "./error.ts";
import type { Raster } from "./raster.ts";
import { allocateSamples, rowBytes, type Samples, unpackRows } from "./samples.ts";

const [TAB, LINE_FEED, RETURN, SPACE, HASH, ZERO, LETTER_P] = [9, 10, 13, 32, 35, 48, 80];

interface Header {
  readonly width: number;
  readonly height: number;
  readonly channels: 1 | 3;
  readonly max: number;
  readonly bits: number;
  readonly isText: boolean;
}

const isSpace = (byte: number): boolean => byte === SPACE || (byte >= TAB && byte <= RETURN);
const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

function skipComment(reader: Reader): void {
  const { bytes } = reader;
  if (bytes[reader.at] !== HASH) return;
  while (reader.remaining > 0 && bytes[reader.at] !== LINE_FEED && bytes[reader.at] !== RETURN) reader.at++;
}

function skipSpace(reader: Reader): void {
  for (skipComment(reader); isSpace(reader.bytes[reader.at]); skipComment(reader)) reader.at++;
}

function readNumber(reader: Reader, digits = Infinity): number {
  skipSpace(reader);
  const { bytes, at } = reader;
  if (!isDigit(bytes[at])) throw reader.remaining > 0 ? corrupt(`byte ${at} should be a digit`) : truncated();
  let value = 0;
  while (reader.at - at < digits && isDigit(bytes[reader.at])) value = 10 * value + bytes[reader.at++] - ZERO;
  return value;
}

/** Reads up to the white space before the samples. */
function readHeader(reader: Reader): Header {
  const kind = reader.take(2)[1] - ZERO;
  const [width, height] = [readNumber(reader), readNumber(reader)];
  checkStatedSize({ width, height });
  const isBitmap = kind % 3 === 1;
  const max = isBitmap ? 1 : readNumber(reader);
  if (max < 1 || max > 0xffff) throw corrupt(`its largest value is ${max}, not 1 to 65535`);
  const bits = isBitmap ? 1 : max > 255 ? 16 : 8;
  return { width, height, channels: kind % 3 === 0 ? 3 : 1, max, bits, isText: kind <= 3 };
}

function readText(reader: Reader, { width, height, channels, max, bits }: Header): Samples {
  if (width * height * channels > reader.remaining) throw truncated();
  const samples = allocateSamples(width * height * channels, bits);
  for (let i = 0; i < samples.length; i++) {
    // A bitmap's digits need no space between them.
    const sample = readNumber(reader, bits === 1 ? 1 : Infinity);
    if (sample > max) throw corrupt(`a sample is ${sample}, past the largest value, ${max}`);
    samples[i] = sample;
  }
  return samples;
}

function takeRows(reader: Reader, { width, height, channels, bits }: Header): Uint8Array {
  const length = rowBytes(width * channels, bits) * height;
  skipComment(reader);
  const separator = reader.u8();
  if (!isSpace(separator)) throw corrupt("no white space follows its header");
  // One byte ends the header, but some Windows programs write two. The length tells that from a first sample of 10.
  if (separator === RETURN && reader.bytes[reader.at] === LINE_FEED && reader.remaining > length) reader.at++;
  return reader.take(length);
}

/** Counts the pictures that follow the first, end to end. */
function countFurtherPages(reader: Reader): number {
  let pages = 0;
  try {
    for (skipSpace(reader); reader.bytes[reader.at] === LETTER_P; skipSpace(reader)) {
      const header = readHeader(reader);
      pages++;
      (header.isText ? readText : takeRows)(reader, header);
    }
  } catch {
    // Damage past the first picture does not spoil it.
  }
  return pages;
}

/** Reads PBM, PGM and PPM, as text or binary. */
export function decode(bytes: Uint8Array): Raster {
  const reader = new Reader(bytes);
  const header = readHeader(reader);
  const { width, height, channels, max, bits } = header;
  const samples = header.isText
    ? readText(reader, header)
    : unpackRows(takeRows(reader, header), { width: width * channels, height }, bits, rowBytes(width * channels, bits));
  if (max < 2 ** bits - 1 && samples.some((sample) => sample > max)) {
    throw corrupt(`a sample is past the largest value, ${max}`);
  }
  return { samples, width, height, channels, max, whiteIsZero: bits === 1, pages: 1 + countFurtherPages(reader) };
}
