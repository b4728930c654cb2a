import { Reader } from "../bytes.ts";
import { corrupt, unsupported } from "../error.ts";
import { fromPixelsAMetre, type Resolution } from "../resolution.ts";

export interface Boxes {
  readonly codestream: Uint8Array;
  readonly resolution?: Resolution;
  readonly palette?: Uint8Array;
  /** Whether three components are luma and chroma. */
  readonly isYcc?: boolean;
  readonly premultiplied?: boolean;
}

/** Enumerated colour spaces: sRGB, gray, sYCC, and the two wide RGBs. */
const [SYCC, COLOUR_SPACES] = [18, [16, 17, 18, 20, 21]];
const [COLOUR, PREMULTIPLIED_OPACITY] = [0, 2];

/** The first box of each type, up to the codestream. */
function splitBoxes(bytes: Uint8Array = new Uint8Array()): Map<string, Uint8Array> {
  const boxes = new Map<string, Uint8Array>();
  const reader = new Reader(bytes);
  while (reader.remaining > 0 && !boxes.has("jp2c")) {
    const [stated, type] = [reader.u32(), reader.text(4)];
    const body = reader.take(stated === 0 ? reader.remaining : stated === 1 ? reader.u64() - 16 : stated - 8);
    if (!boxes.has(type)) boxes.set(type, body);
  }
  return boxes;
}

/** The resolution of capture, else that of display. Each is a fraction times a power of ten, the vertical first. */
function readResolution(boxes: Map<string, Uint8Array>): Resolution {
  const box = boxes.get("resc") ?? boxes.get("resd");
  if (!box) return {};
  const fields = new Reader(box);
  const fractions = [fields.u16() / fields.u16(), fields.u16() / fields.u16()];
  const [down, across] = fractions.map((fraction) => fraction * 10 ** ((fields.u8() << 24) >> 24));
  return fromPixelsAMetre(across, down);
}

function readPalette(box: Uint8Array, mapping: Uint8Array | undefined): Uint8Array {
  const fields = new Reader(box);
  const [count, columns] = [fields.u16(), fields.u8()];
  const inOrder = mapping?.every((byte, i) => i % 4 < 3 || byte === i >> 2) ?? true;
  if (![1, 3, 4].includes(columns) || !inOrder || fields.take(columns).some((depth) => depth + 1 !== 8)) {
    throw unsupported("a JPEG 2000 palette that is not 8-bit gray, RGB or RGBA");
  }
  const entries = fields.take(count * columns);
  return new Uint8Array(4 * count).map((_, i) =>
    i % 4 === 3 && columns < 4 ? 255 : entries[(i >> 2) * columns + ((i % 4) % columns)],
  );
}

/** Refuses channels out of their usual order, and tells whether alpha is premultiplied. */
function readChannelRoles(box: Uint8Array): boolean {
  const fields = new Reader(box);
  const roles = Array.from({ length: fields.u16() }, () => [fields.u16(), fields.u16(), fields.u16()]);
  if (roles.some(([channel, type, colour]) => type === COLOUR && colour !== channel + 1)) {
    throw unsupported("JPEG 2000 with its channels out of order");
  }
  return roles.some(([, type]) => type === PREMULTIPLIED_OPACITY);
}

/** Reads the wrapper of a JP2 file. A bare codestream has none. */
export function readBoxes(bytes: Uint8Array): Boxes {
  if (bytes[0] === 0xff) return { codestream: bytes };
  const boxes = splitBoxes(bytes);
  const codestream = boxes.get("jp2c");
  if (!codestream) throw corrupt("it has no codestream");
  const header = splitBoxes(boxes.get("jp2h"));
  const [colour, palette, roles] = ["colr", "pclr", "cdef"].map((type) => header.get(type));
  const space = colour?.[0] === 1 ? new Reader(colour).seek(3).u32() : 0;
  if (space > 0 && !COLOUR_SPACES.includes(space)) throw unsupported(`JPEG 2000 in colour space ${space}`);
  return {
    codestream,
    resolution: readResolution(splitBoxes(header.get("res "))),
    palette: palette && readPalette(palette, header.get("cmap")),
    isYcc: space === SYCC,
    premultiplied: roles && readChannelRoles(roles),
  };
}
