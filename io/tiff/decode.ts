import { corrupt, ImageFileError, unsupported } from "../error.ts";
import type { Raster } from "../raster.ts";
import { Directory, TAG } from "./directory.ts";
import { COMPRESSION, FORMAT, PHOTOMETRIC, readLayout } from "./layout.ts";
import { readSamples } from "./pixels.ts";

/** The bits of NewSubfileType that mark a thumbnail or a mask. */
const NOT_A_PAGE = 0b101;

/** Finds the first page and counts them all. */
function findPages(first: Directory): { page: Directory; pages: number } {
  let page: Directory | undefined;
  let pages = 0;
  const seen = new Set<number>();
  // Directories do not overlap, so together they are no longer than the file.
  let room = first.reader.bytes.length;
  try {
    for (let directory: Directory | undefined = first; directory; directory = directory.next()) {
      if (seen.has(directory.nextOffset) || (room -= directory.length) < 0) break;
      seen.add(directory.nextOffset);
      if (directory.number(TAG.NewSubfileType, 0) & NOT_A_PAGE || !directory.has(TAG.ImageWidth)) continue;
      page ??= directory;
      pages++;
    }
  } catch (error) {
    // Damage past the first page does not spoil it, but there was a further page.
    if (!page || !(error instanceof ImageFileError)) throw error;
    pages++;
  }
  return page ? { page, pages } : { page: first, pages: 1 };
}

function readPalette(directory: Directory, bits: number): Uint8Array {
  const count = 2 ** bits;
  const map = directory.numbers(TAG.ColorMap, 3 * count);
  if (map.length < 3 * count) throw corrupt("it lacks a whole palette");
  // The entries should span 16 bits, but some writers store 8.
  const shift = map.some((entry) => entry > 255) ? 8 : 0;
  return new Uint8Array(4 * count).map((_, i) => (i % 4 < 3 ? map[(i % 4) * count + (i >> 2)] >> shift : 255));
}

/** Reads the first page of a TIFF or BigTIFF file. */
export async function decode(bytes: Uint8Array): Promise<Raster> {
  const first = Directory.first(bytes);
  if (first.has(TAG.DNGVersion)) throw unsupported("a camera's raw DNG file");
  const { page, pages } = findPages(first);
  const layout = readLayout(page);
  const { width, height, channels, bits, photometric, premultiplied } = layout;
  const stored = await readSamples(page, layout);
  const isPlain = !(stored instanceof Uint32Array) && layout.format !== FORMAT.SIGNED;
  const raster: Raster = {
    samples: isPlain ? stored : (await import("./numbers.ts")).toUnsigned(stored, layout),
    width,
    height,
    channels,
    max: 2 ** Math.min(bits, 16) - 1,
    // A writer that states all 16 bits is only repeating the tag's default.
    usedBits: (32 - Math.clz32(page.number(TAG.MaxSampleValue, 0) & 0xffff)) % 16,
    palette: photometric === PHOTOMETRIC.PALETTE ? readPalette(page, bits) : undefined,
    whiteIsZero: photometric === PHOTOMETRIC.WHITE_IS_ZERO,
    premultiplied,
    orientation: page.number(TAG.Orientation, 1),
    resolution: page.resolution(),
    pages,
  };
  if (photometric === PHOTOMETRIC.YCBCR && (layout.compression !== COMPRESSION.JPEG || layout.planar)) {
    (await import("../colour.ts")).yccToRgb(raster);
  }
  if (photometric !== PHOTOMETRIC.CMYK) return raster;
  const { cmykToRgb } = await import("../colour.ts");
  return { ...raster, samples: cmykToRgb(raster.samples, raster.max), channels: 3 };
}
