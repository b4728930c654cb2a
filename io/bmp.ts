import type { Size } from "../core/image.ts";
import { Reader } from "./bytes.ts";
import { checkStatedSize, corrupt, ImageFileError, unsupported } from "./error.ts";
import type { Raster } from "./raster.ts";
import { fromPixelsAMetre, type Resolution } from "./resolution.ts";
import { rowBytes, unpackRows } from "./samples.ts";

const [PLAIN, RLE_8, RLE_4, BIT_FIELDS, ALPHA_BIT_FIELDS] = [0, 1, 2, 3, 6];
const FILE_HEADER = 14;
/** The lengths that tell the versions of the header apart. Those past INFO but OS2 have the masks within them. */
const [CORE, INFO, WITH_ALPHA_MASK, OS2] = [12, 40, 56, 64];
const HEADER_LENGTHS = [CORE, 16, INFO, 52, WITH_ALPHA_MASK, OS2, 108, 124];

interface Header extends Size {
  readonly pixelsAt: number;
  readonly length: number;
  readonly topDown: boolean;
  readonly bits: number;
  readonly compression: number;
  readonly resolution: Resolution;
}

function readHeader(reader: Reader): Header {
  const [pixelsAt, length] = [reader.seek(10).u32(), reader.u32()];
  if (!HEADER_LENGTHS.includes(length)) throw new ImageFileError("it begins like a BMP file, but has no BMP header");
  const [width, height] = length === CORE ? [reader.u16(), reader.u16()] : [reader.u32() | 0, reader.u32() | 0];
  const size = { width, height: Math.abs(height) };
  checkStatedSize(size);
  const [, bits] = [reader.u16(), reader.u16()];
  const [compression, , across, down] = Array.from({ length: 4 }, () => (length < INFO ? 0 : reader.u32() | 0));
  const masked = (compression === BIT_FIELDS || compression === ALPHA_BIT_FIELDS) && length !== OS2;
  const depths = masked ? [16, 32] : [[1, 2, 4, 8, 16, 24, 32], [8], [4]][compression];
  if (!depths?.includes(bits)) throw unsupported(`BMP of ${bits} bits with compression ${compression}`);
  if (pixelsAt < FILE_HEADER + length) throw corrupt("its pixels begin within its header");
  const resolution = fromPixelsAMetre(across, down);
  return { ...size, pixelsAt, length, topDown: height < 0, bits, compression, resolution };
}

function readPalette(reader: Reader, { length, pixelsAt, bits }: Header): Uint8Array {
  const step = length === CORE ? 3 : 4;
  const start = FILE_HEADER + length;
  // The stated count is often wrong. All that lies before the pixels is palette, as other readers take it.
  const count = Math.min(2 ** bits, Math.floor((pixelsAt - start) / step));
  if (count === 0) throw corrupt("it has no palette");
  const entries = reader.seek(start).take(count * step);
  return new Uint8Array(4 * count).map((_, i) => (i % 4 < 3 ? entries[(i >> 2) * step + 2 - (i % 4)] : 255));
}

/** Expands RLE8 or RLE4. Pixels that the data passes over keep index 0. */
function expandRuns(reader: Reader, { width, height, bits }: Header): Uint8Array {
  const [END_OF_ROW, END_OF_PICTURE, MOVE] = [0, 1, 2];
  const indices = new Uint8Array(width * height);
  const pick = (byte: number, i: number): number => (bits === 8 ? byte : i % 2 ? byte & 15 : byte >> 4);
  for (let x = 0, y = 0; y < height;) {
    const count = reader.u8();
    const value = reader.u8();
    if (count > 0 || value > MOVE) {
      const literal = count > 0 ? undefined : reader.take(2 * Math.ceil((value * bits) / 16));
      const length = count || value;
      // Some writers code a row's padding too.
      if (x + length > width + 32 / bits) throw corrupt("a run passes the end of its row");
      for (let i = 0; i < Math.min(length, width - x); i++) {
        indices[y * width + x + i] = pick(literal ? literal[(i * bits) >> 3] : value, i);
      }
      x += length;
    } else if (value === END_OF_PICTURE) {
      break;
    } else {
      x = value === END_OF_ROW ? 0 : x + reader.u8();
      y += value === END_OF_ROW ? 1 : reader.u8();
    }
  }
  return indices;
}

/** The bits that hold red, green, blue and, if there is any, alpha. */
function readMasks(reader: Reader, { compression, bits, length }: Header): number[] {
  reader.seek(FILE_HEADER + INFO);
  const hasAlphaMask = (length >= WITH_ALPHA_MASK && length !== OS2) || compression === ALPHA_BIT_FIELDS;
  const usual = bits === 16 ? [0x7c00, 0x3e0, 0x1f] : [0xff0000, 0xff00, 0xff];
  if (compression === PLAIN) return usual;
  const masks = [reader.u32(), reader.u32(), reader.u32(), hasAlphaMask ? reader.u32() : 0];
  if (masks.slice(0, 3).includes(0)) throw corrupt("a colour has no bits");
  return masks.filter((mask) => mask !== 0);
}

function readColours(rows: Uint8Array, pitch: number, { width, height, bits }: Header, masks: number[]): Uint8Array {
  const samples = new Uint8Array(width * height * masks.length);
  const step = bits / 8;
  masks.forEach((mask, channel) => {
    const shift = 31 - Math.clz32(mask & -mask);
    const scale = 255 / (mask >>> shift);
    for (let y = 0, to = channel; y < height; y++) {
      for (let x = 0, at = y * pitch; x < width; x++, at += step, to += masks.length) {
        let pixel = rows[at] | (rows[at + 1] << 8);
        if (step > 2) pixel |= (rows[at + 2] << 16) | (step > 3 ? rows[at + 3] << 24 : 0);
        samples[to] = ((pixel & mask) >>> shift) * scale + 0.5;
      }
    }
  });
  // Writers that know nothing of alpha leave it all zero, and Windows shows such a picture opaque.
  if (masks.length === 4 && samples.every((sample, i) => i % 4 < 3 || sample === 0)) {
    for (let i = 3; i < samples.length; i += 4) samples[i] = 255;
  }
  return samples;
}

export function decode(bytes: Uint8Array): Raster {
  const reader = new Reader(bytes, true);
  const header = readHeader(reader);
  const { width, height, bits, compression, pixelsAt, resolution } = header;
  const BOTTOM_UP = 4;
  const common = { width, height, max: 255, resolution, orientation: header.topDown ? 1 : BOTTOM_UP };
  const pitch = 4 * Math.ceil(rowBytes(width, bits) / 4);
  // The last row's padding may be missing.
  const takeRows = (): Uint8Array => reader.seek(pixelsAt).take(pitch * (height - 1) + rowBytes(width, bits));
  if (bits > 8) {
    const masks = readMasks(reader, header);
    return { ...common, samples: readColours(takeRows(), pitch, header, masks), channels: masks.length as 3 | 4 };
  }
  const hasRuns = compression === RLE_8 || compression === RLE_4;
  const samples = hasRuns ? expandRuns(reader.seek(pixelsAt), header) : unpackRows(takeRows(), header, bits, pitch);
  return { ...common, samples, channels: 1, palette: readPalette(reader, header) };
}
