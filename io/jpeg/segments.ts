import { join } from "../../core/backend.ts";
import type { Size } from "../../core/image.ts";
import { Reader, startsWith } from "../bytes.ts";
import { checkStatedSize, corrupt, truncated, unsupported } from "../error.ts";

/** The byte after 0xff in each marker, by its name in ITU-T T.81. */
const [SOF0, SOF15, DHT, DAC, RST0, SOI, EOI, SOS, APP0, APP1, APP14] = [
  0xc0, 0xcf, 0xc4, 0xcc, 0xd0, 0xd8, 0xd9, 0xda, 0xe0, 0xe1, 0xee,
];
/** Each scan goes over the whole picture, however short it is. Encoders write about ten. */
const MAX_SCANS = 100;

export interface Frame extends Size {
  readonly components: number;
  readonly progressive: boolean;
  readonly arithmetic: boolean;
  /** Each component's sampling factors: across times 16, plus down. */
  readonly sampling: readonly number[];
}

export interface Segments {
  readonly frame: Frame;
  /** The file without metadata and stray bytes, over which the decoder would stop. */
  readonly stream: Uint8Array;
  readonly jfif?: Uint8Array;
  readonly exif?: Uint8Array;
}

function readFrame(marker: number, fields: Reader): Frame {
  const [bits, height, width, components] = [fields.u8(), fields.u16(), fields.u16(), fields.u8()];
  checkStatedSize({ width, height });
  if (marker % 4 === 3 || marker & 4) throw unsupported("lossless or hierarchical JPEG");
  if (bits !== 8) throw unsupported(`${bits}-bit JPEG`);
  if (![1, 3, 4].includes(components)) throw unsupported(`JPEG with ${components} components`);
  const sampling = Array.from({ length: components }, () => fields.take(3)[1]);
  return { width, height, components, sampling, progressive: marker % 4 === 2, arithmetic: marker > SOF0 + 8 };
}

/** Moves to the next marker, past coded data with its stuffed zeros and restarts, and returns it. */
function findMarker(reader: Reader): number {
  const { bytes } = reader;
  for (let at = bytes.indexOf(0xff, reader.at); at >= 0 && at + 1 < bytes.length; at = bytes.indexOf(0xff, at + 1)) {
    const code = bytes[at + 1];
    if (code < SOF0 || code === 0xff || (code >= RST0 && code < SOI)) continue;
    reader.seek(at);
    return code;
  }
  throw truncated();
}

export function readSegments(bytes: Uint8Array): Segments {
  const reader = new Reader(bytes);
  const kept = [reader.take(2)];
  let { frame, jfif, exif }: Partial<Segments> = {};
  let scans = 0;
  for (let marker = findMarker(reader); marker !== EOI; marker = findMarker(reader)) {
    const start = reader.skip(2);
    const body = reader.take(reader.u16() - 2);
    const segment = bytes.subarray(start, reader.at);
    if (marker === SOS) {
      if (!frame || ++scans > MAX_SCANS) throw corrupt(`it has a scan before its frame header, or over ${MAX_SCANS}`);
      const coded = reader.at;
      findMarker(reader);
      // A sequential scan has no use for its last three fields, and some phones write zeros there.
      const header = frame.progressive ? [segment] : [segment.subarray(0, -3), Uint8Array.of(0, 63, 0)];
      kept.push(...header, bytes.subarray(coded, reader.at));
    } else if (marker === APP0 && startsWith(body, "JFIF\0")) {
      jfif ??= body;
      // Its presence tells the decoder that three components are YCbCr. Some writers get its version wrong.
      kept.push(segment.map((byte, i) => (i === 9 ? 1 : byte)));
    } else if (marker === APP1 && startsWith(body, "Exif\0")) {
      exif ??= body.subarray(6);
    } else if (marker < APP0 || marker === APP14) {
      kept.push(segment);
      if (marker > SOF15 || marker === DHT || marker === DAC) continue;
      if (frame) throw corrupt("it has two frame headers");
      frame = readFrame(marker, new Reader(body));
    }
  }
  if (!frame || scans === 0) throw corrupt("it has no picture");
  // Huffman codes spend a bit at least on each 8x8 block. The decoder would fill a whole card with gray before it said so.
  if (!frame.arithmetic && 8 * bytes.length < (frame.width * frame.height) / 64) throw truncated();
  return { frame, stream: join([...kept, reader.take(2)]), jfif, exif };
}
