import type { Channels, Size } from "../../core/image.ts";
import { checkStatedSize, corrupt, unsupported } from "../error.ts";
import { type Directory, TAG } from "./directory.ts";

export const PHOTOMETRIC = { WHITE_IS_ZERO: 0, BLACK_IS_ZERO: 1, RGB: 2, PALETTE: 3, CMYK: 5, YCBCR: 6 } as const;
export const FORMAT = { UNSIGNED: 1, SIGNED: 2, FLOAT: 3, UNDEFINED: 4 } as const;
export const COMPRESSION = {
  NONE: 1,
  MODIFIED_HUFFMAN: 2,
  GROUP_3: 3,
  GROUP_4: 4,
  LZW: 5,
  JPEG: 7,
  DEFLATE: 8,
  PACK_BITS: 32773,
  OLD_DEFLATE: 32946,
} as const;

/** How a page's samples are stored. */
export interface Layout extends Size {
  readonly compression: number;
  readonly photometric: number;
  readonly bits: number;
  readonly format: number;
  /** Samples a pixel that we keep: colour, then alpha. */
  readonly channels: Channels;
  readonly premultiplied: boolean;
  /** Whether each channel has blocks of its own. */
  readonly planar: boolean;
  /** Whether blocks are tiles, which are padded at the edges, or strips. */
  readonly tiled: boolean;
  readonly block: Size & { readonly channels: number };
}

/** The colour samples in a pixel of each PhotometricInterpretation. */
const COLOURS: Record<number, number | undefined> = { 0: 1, 1: 1, 2: 3, 3: 1, 5: 4, 6: 3 };
const [UNSPECIFIED, ASSOCIATED_ALPHA] = [0, 1];
/** Colour, alpha and a few more, such as a film scanner's infrared. More is not a picture. */
const MAX_SAMPLES = 8;
/** A small picture may lie in one large tile, but padding must not multiply the work on a large one. */
const SPARE_TILE_PIXELS = 4096 * 4096;

function readSampleType(directory: Directory, samples: number): Pick<Layout, "bits" | "format"> {
  const format = directory.number(TAG.SampleFormat, FORMAT.UNSIGNED);
  if (format > FORMAT.UNDEFINED) throw unsupported("TIFF with complex samples");
  const bits = directory.number(TAG.BitsPerSample, 1);
  const each = directory.numbers(TAG.BitsPerSample, samples);
  const isFloat = format === FORMAT.FLOAT;
  const known = bits === 32 || (!isFloat && bits >= 1 && bits <= 16);
  if (!known || each.some((other) => other !== bits)) {
    throw unsupported(`TIFF with ${each}-bit ${isFloat ? "floating-point " : ""}samples`);
  }
  return { bits, format };
}

/** Outside JPEG, only YCbCr of full size and full range is read. */
function checkLumaChroma(directory: Directory, compression: number, planar: boolean): void {
  if (compression === COMPRESSION.JPEG && !planar) return;
  const range = directory.numbers(TAG.ReferenceBlackWhite, 6).join();
  if (directory.numbers(TAG.YCbCrSubSampling, 2).join() !== "1,1" || !["", "0,255,128,255,128,255"].includes(range)) {
    throw unsupported("YCbCr TIFF that is subsampled or of reduced range");
  }
}

function readBlockSize(directory: Directory, { width, height }: Size, tiled: boolean): Size {
  if (!tiled) return { width, height: Math.min(directory.number(TAG.RowsPerStrip, 0) || height, height) };
  const tile = { width: directory.number(TAG.TileWidth), height: directory.number(TAG.TileLength) };
  const padded = Math.ceil(width / tile.width) * tile.width * Math.ceil(height / tile.height) * tile.height;
  if (!(padded <= 2 * width * height + SPARE_TILE_PIXELS)) throw corrupt(`its tiles are ${tile.width}x${tile.height}`);
  return tile;
}

export function readLayout(directory: Directory): Layout {
  const size = { width: directory.number(TAG.ImageWidth), height: directory.number(TAG.ImageLength) };
  checkStatedSize(size);
  const samples = directory.number(TAG.SamplesPerPixel, 1);
  if (samples > MAX_SAMPLES) throw unsupported(`TIFF with ${samples} samples a pixel`);
  const { bits, format } = readSampleType(directory, samples);
  const compression = directory.number(TAG.Compression, COMPRESSION.NONE);
  const usual = samples >= 3 ? PHOTOMETRIC.RGB : bits === 1 ? PHOTOMETRIC.WHITE_IS_ZERO : PHOTOMETRIC.BLACK_IS_ZERO;
  const photometric = directory.number(TAG.PhotometricInterpretation, usual);
  const colours = COLOURS[photometric];
  if (!colours) throw unsupported(`TIFF with PhotometricInterpretation ${photometric}`);
  if (samples < colours) throw corrupt(`it has ${samples} samples a pixel where its colours need ${colours}`);
  const hasAlpha = samples > colours && directory.number(TAG.ExtraSamples, -1) !== UNSPECIFIED;
  if (hasAlpha && (photometric === PHOTOMETRIC.PALETTE || photometric === PHOTOMETRIC.CMYK)) {
    throw unsupported("palette or CMYK TIFF with alpha");
  }
  const planar = samples > 1 && directory.number(TAG.PlanarConfiguration, 1) === 2;
  if (photometric === PHOTOMETRIC.YCBCR) checkLumaChroma(directory, compression, planar);
  if (photometric === PHOTOMETRIC.PALETTE && bits > 16) throw corrupt(`its palette has ${bits}-bit indices`);
  const tiled = directory.has(TAG.TileWidth);
  return {
    ...size,
    compression,
    photometric,
    bits,
    format,
    channels: (colours + Number(hasAlpha)) as Channels,
    premultiplied: hasAlpha && directory.number(TAG.ExtraSamples, -1) === ASSOCIATED_ALPHA,
    planar,
    tiled,
    block: { ...readBlockSize(directory, size, tiled), channels: planar ? 1 : samples },
  };
}
