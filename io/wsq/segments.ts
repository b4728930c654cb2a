import type { Size } from "../../core/image.ts";
import { Reader } from "../bytes.ts";
import { checkStatedSize, corrupt, truncated } from "../error.ts";
import { type Bins, decodeBins, type HuffmanTable, readHuffmanTable } from "./huffman.ts";
import { decompose } from "./subbands.ts";

/** The byte after 0xff in each marker, by its name in the specification. */
const [EOI, SOF, SOB, DTT, DQT, DHT, DRT, COM] = [0xa1, 0xa2, 0xa3, 0xa4, 0xa5, 0xa6, 0xa7, 0xa8];
const [FIRST_RESTART, LAST_RESTART] = [0xb0, 0xb7];
const SUBBANDS = 64;
/** Well past the 9 and 7 in general use. The limit bounds the work for a pixel. */
const MAX_TAPS = 64;

/** A gray level is the transform's output times `scale`, plus `mean`. */
export interface Frame extends Size {
  readonly mean: number;
  readonly scale: number;
}

/** The encoder's analysis filters, whole. */
export interface Filters {
  readonly low: number[];
  readonly high: number[];
}

export interface Quantization {
  /** How far within its bin, from the outer edge, a coefficient is put. */
  readonly centre: number;
  /** The widths of each subband's bins and of its bin around zero. A subband with a width of 0 is left out. */
  readonly widths: readonly { readonly bin: number; readonly zeroBin: number }[];
}

export interface Contents {
  readonly frame: Frame;
  readonly filters: Filters;
  readonly quantization: Quantization;
  readonly bins: Bins;
  readonly ppi?: number;
}

/** A decimal exponent, then 16 bits of digits. */
function readDecimal(reader: Reader): number {
  const exponent = reader.u8();
  return reader.u16() / 10 ** exponent;
}

function readFrame(reader: Reader): Frame {
  reader.skip(2); // The scanner's black and white levels.
  const [height, width] = [reader.u16(), reader.u16()];
  checkStatedSize({ width, height });
  return { width, height, mean: readDecimal(reader), scale: readDecimal(reader) };
}

/** Only the right half of each filter is stored. A high-pass filter of even length is antisymmetric. */
function readFilters(reader: Reader): Filters {
  const lengths = [reader.u8(), reader.u8()];
  if (lengths[0] % 2 !== lengths[1] % 2 || lengths.some((length) => length < 1 || length > MAX_TAPS)) {
    throw corrupt(`its filters have ${lengths.join(" and ")} taps`);
  }
  const [low, high] = lengths.map((length, isHigh) => {
    const right = Array.from({ length: Math.ceil(length / 2) }, () => {
      const [negative, exponent] = reader.take(2);
      return ((negative ? -1 : 1) * reader.u32()) / 10 ** exponent;
    });
    const left = right.slice(length % 2).reverse();
    return [...(isHigh && length % 2 === 0 ? left.map((tap) => -tap) : left), ...right];
  });
  return { low, high };
}

function readQuantization(reader: Reader): Quantization {
  const centre = readDecimal(reader);
  const widths = Array.from({ length: SUBBANDS }, () => ({ bin: readDecimal(reader), zeroBin: readDecimal(reader) }));
  return { centre, widths };
}

/** NIST's comment has a line such as "PPI 500", with -1 for unknown. */
function readPpi(comment: Uint8Array): number | undefined {
  const text = new TextDecoder().decode(comment);
  const match = text.startsWith("NIST_COM") && /^PPI[ \t]+([\d.]+)/m.exec(text);
  return match ? Number(match[1]) : undefined;
}

function subbandEnds(frame: Frame, quantization: Quantization | undefined): number[] {
  let end = 0;
  return decompose(frame).subbands.map(
    ({ width, height }, i) => (end += quantization?.widths[i].bin ? width * height : 0),
  );
}

/** Reads a marker, which any number of 0xff bytes may lead. */
function readMarker(reader: Reader): number {
  let code = reader.u8();
  if (code !== 0xff) throw corrupt(`byte ${reader.at - 1} should begin a marker`);
  while (code === 0xff) code = reader.u8();
  return code;
}

/** Copies coded data up to the next marker, without the 0 that follows each 0xff in it. Returns its length. */
function unstuff(reader: Reader, target: Uint8Array): number {
  const { bytes } = reader;
  for (let at = reader.at, length = 0; at < bytes.length; at++) {
    const byte = (target[length++] = bytes[at]);
    if (byte === 0xff && bytes[++at] !== 0) {
      reader.seek(at - 1);
      return length - 1;
    }
  }
  throw truncated();
}

/** Reads a WSQ file's tables, which may stand before or between its blocks, and decodes the blocks. */
export function readContents(bytes: Uint8Array): Contents {
  const reader = new Reader(bytes).seek(2);
  const coded = new Uint8Array(bytes.length + 4);
  const codedView = new DataView(coded.buffer);
  const tables = new Map<number, HuffmanTable>();
  let { frame, filters, quantization, bins, ppi }: Partial<Contents> = {};

  let marker = readMarker(reader);
  while (marker !== EOI) {
    if (marker < SOF || marker > COM || (marker === SOF && frame)) {
      throw corrupt(`it has an unexpected marker, FF${marker.toString(16).toUpperCase()}`);
    }
    const body = new Reader(reader.take(reader.u16() - 2));
    if (marker === SOB) {
      const table = tables.get(body.u8());
      if (!frame || !table) throw corrupt("a block comes before its frame header or Huffman table");
      bins ??= {
        values: new Float32Array(frame.width * frame.height),
        count: 0,
        ends: subbandEnds(frame, quantization),
      };
      // A restart only begins a new byte: nothing is predicted, so the interval in DRT is not needed.
      do {
        decodeBins(codedView, unstuff(reader, coded), table, bins);
        marker = readMarker(reader);
      } while (marker >= FIRST_RESTART && marker <= LAST_RESTART);
      continue;
    }
    if (marker === SOF) frame = readFrame(body);
    else if (marker === DTT) filters = readFilters(body);
    else if (marker === DQT) quantization = readQuantization(body);
    else if (marker === DHT) while (body.remaining > 0) tables.set(body.u8(), readHuffmanTable(body));
    else if (marker !== DRT) ppi ??= readPpi(body.bytes);
    marker = readMarker(reader);
  }
  if (!frame) throw corrupt("it has no frame header");
  if (!filters || !quantization) throw corrupt("it lacks its transform or quantization table");
  return { frame, filters, quantization, bins: bins ?? { values: new Float32Array(), count: 0, ends: [] }, ppi };
}
