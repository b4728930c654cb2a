import { truncated, unsupported } from "../error.ts";
import { rowBytes } from "../samples.ts";
import { type Directory, TAG } from "./directory.ts";
import { COMPRESSION, type Layout } from "./layout.ts";

/** Expands a strip or tile to at least `rows` rows of packed samples. The next call may overwrite the result. */
export type Expander = (stored: Uint8Array, rows: number) => Uint8Array | Promise<Uint8Array>;

const NAMES: Record<number, string | undefined> = {
  6: "old-style JPEG",
  34661: "JBIG",
  34712: "JPEG 2000",
  34925: "LZMA",
  50000: "Zstandard",
  50001: "WebP",
};

/** Fills `out` and returns how much of it was filled. */
function expandPackBits(stream: Uint8Array, out: Uint8Array): number {
  let to = 0;
  for (let at = 0; at + 1 < stream.length && to < out.length;) {
    const header = stream[at++];
    if (header < 128) {
      for (const end = Math.min(at + header + 1, stream.length); at < end;) out[to++] = stream[at++];
    } else if (header > 128) {
      out.fill(stream[at++], to, (to += 257 - header));
    }
  }
  return to;
}

function reverseBits(byte: number): number {
  byte = ((byte & 0x55) << 1) | ((byte >> 1) & 0x55);
  byte = ((byte & 0x33) << 2) | ((byte >> 2) & 0x33);
  return (byte << 4) | (byte >> 4);
}

async function loadMethod(directory: Directory, layout: Layout, pitch: number): Promise<Expander> {
  const { compression, block } = layout;
  const filling = (fill: (stream: Uint8Array, out: Uint8Array) => number): Expander => {
    const out = new Uint8Array(pitch * block.height);
    return (stored, rows) => out.subarray(0, fill(stored, out.subarray(0, pitch * rows)));
  };
  switch (compression) {
    case COMPRESSION.NONE:
      return (stored) => stored;
    case COMPRESSION.PACK_BITS:
      return filling(expandPackBits);
    case COMPRESSION.LZW:
      return filling((await import("./lzw.ts")).createLzwDecoder());
    case COMPRESSION.DEFLATE:
    case COMPRESSION.OLD_DEFLATE: {
      const zlib = await (await import("../zlib.ts")).loadZlib();
      return (stored) => zlib.inflate(stored, pitch * block.height);
    }
    case COMPRESSION.MODIFIED_HUFFMAN:
    case COMPRESSION.GROUP_3:
    case COMPRESSION.GROUP_4:
      return filling((await import("./fax.ts")).createFaxDecoder(directory, layout));
    case COMPRESSION.JPEG:
      return (await import("./jpeg.ts")).createJpegExpander(directory, layout);
    default:
      throw unsupported(`TIFF with ${NAMES[compression] ?? `type ${compression}`} compression`);
  }
}

export async function loadExpander(directory: Directory, layout: Layout): Promise<Expander> {
  const { block, bits, compression } = layout;
  const pitch = rowBytes(block.width * block.channels, bits);
  const expand = await loadMethod(directory, layout, pitch);
  const isJpeg = compression === COMPRESSION.JPEG;
  const lowBitFirst = directory.number(TAG.FillOrder, 1) === 2 && !isJpeg;
  return async (stored, rows) => {
    const packed = await expand(lowBitFirst ? stored.map(reverseBits) : stored, rows);
    if (packed.length < pitch * rows) throw truncated();
    return packed;
  };
}
