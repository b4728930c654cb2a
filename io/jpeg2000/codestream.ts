import type { Channels, Size } from "../../core/image.ts";
import { Reader } from "../bytes.ts";
import { checkStatedSize, corrupt, truncated, unsupported } from "../error.ts";

/** Markers, by their names in ITU-T T.800. */
const [SOC, SIZ, COD, COC, SOT, EOC] = [0xff4f, 0xff51, 0xff52, 0xff53, 0xff90, 0xffd9];
const SIGNED = 0x80;
const BLOCK_STYLE_AT = 8;

export interface Header extends Size {
  readonly channels: Channels;
  readonly bits: number;
  readonly signed: boolean;
  /** Whether components are coded in different ways, or code blocks with other than the default switches. */
  readonly specialCoding: boolean;
}

/** Follows the tile-parts to the end marker, since a decoder takes missing tiles for black ones. */
function checkTiles(reader: Reader, count: number): void {
  const seen = new Set<number>();
  for (let marker = reader.u16(); marker !== EOC; marker = reader.u16()) {
    const start = reader.at - 2;
    const [, tile, length] = [reader.u16(), reader.u16(), reader.u32()];
    if (marker !== SOT || (length > 0 && length < reader.at - start))
      throw corrupt("its tiles do not follow each other");
    seen.add(tile);
    // The last part may leave its length unstated.
    reader.seek(length > 0 ? start + length : reader.bytes.length - 2);
    if (length === 0 && reader.bytes.at(-1) !== (EOC & 0xff)) throw truncated();
  }
  if (seen.size !== count) throw corrupt(`it has ${seen.size} of its ${count} tiles`);
}

/** Reads a codestream's main header, and checks that the rest is whole. */
export function readHeader(codestream: Uint8Array): Header {
  const reader = new Reader(codestream);
  if (reader.u16() !== SOC || reader.u16() !== SIZ) throw corrupt("its codestream does not begin with its size");
  const fields = new Reader(reader.take(reader.u16() - 2)).seek(2);
  const [right, bottom, left, top, tileWidth, tileHeight, tileLeft, tileTop] = Array.from({ length: 8 }, () =>
    fields.u32(),
  );
  const size = { width: right - left, height: bottom - top };
  checkStatedSize(size);
  const channels = fields.u16();
  if (channels < 1 || channels > 4) throw unsupported(`JPEG 2000 with ${channels} components`);
  const components = Array.from({ length: channels }, () => fields.take(3));
  const [[depth]] = components;
  const bits = (depth & ~SIGNED) + 1;
  if (components.some(([, stepX, stepY]) => stepX !== 1 || stepY !== 1)) throw unsupported("subsampled JPEG 2000");
  if (bits > 16 || components.some(([other]) => other !== depth)) {
    throw unsupported("JPEG 2000 with more than 16 bits, or components of different depths");
  }
  let specialCoding = false;
  for (let marker = reader.u16(); marker !== SOT; marker = reader.u16()) {
    const body = reader.take(reader.u16() - 2);
    specialCoding ||= marker === COC || (marker === COD && body[BLOCK_STYLE_AT] !== 0);
  }
  const tiles = Math.ceil((right - tileLeft) / tileWidth) * Math.ceil((bottom - tileTop) / tileHeight);
  checkTiles(reader.seek(reader.at - 2), tiles);
  return { ...size, channels: channels as Channels, bits, signed: depth >= SIGNED, specialCoding };
}
