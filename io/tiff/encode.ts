import type { Image } from "../../core/image.ts";
import { bytesOf } from "../bytes.ts";
import { TAG, TYPE, UNIT } from "./directory.ts";

/** A tag, its field type, and its numbers: two for each fraction. */
type Field = readonly [tag: number, type: number, numbers: readonly number[]];

const HEADER = "II*\0\x08\0\0\0";
const ENTRY_BYTES = 12;
/** The header, the directory and its longer values fit before this. */
const PIXELS_AT = 256;
const UNASSOCIATED_ALPHA = 2;

function fraction(value: number): number[] {
  return Number.isInteger(value) ? [value, 1] : [Math.round(value * 100), 100];
}

function fieldsOf({ data, width, height, channels, dpi = 0, dpiY = dpi }: Image): Field[] {
  const fields: Field[] = [
    [TAG.ImageWidth, TYPE.LONG, [width]],
    [TAG.ImageLength, TYPE.LONG, [height]],
    [TAG.BitsPerSample, TYPE.SHORT, Array(channels).fill(8)],
    [TAG.Compression, TYPE.SHORT, [1]],
    [TAG.PhotometricInterpretation, TYPE.SHORT, [channels < 3 ? 1 : 2]],
    [TAG.StripOffsets, TYPE.LONG, [PIXELS_AT]],
    [TAG.SamplesPerPixel, TYPE.SHORT, [channels]],
    [TAG.RowsPerStrip, TYPE.LONG, [height]],
    [TAG.StripByteCounts, TYPE.LONG, [data.length]],
  ];
  if (dpi > 0) {
    fields.push(
      [TAG.XResolution, TYPE.RATIONAL, fraction(dpi)],
      [TAG.YResolution, TYPE.RATIONAL, fraction(dpiY)],
      [TAG.ResolutionUnit, TYPE.SHORT, [UNIT.INCH]],
    );
  }
  if (channels % 2 === 0) fields.push([TAG.ExtraSamples, TYPE.SHORT, [UNASSOCIATED_ALPHA]]);
  return fields;
}

/** Writes one uncompressed strip, which every fingerprint program reads. */
export function encode(image: Image): Uint8Array {
  const file = new Uint8Array(PIXELS_AT + image.data.length);
  const view = new DataView(file.buffer);
  const fields = fieldsOf(image);
  file.set(bytesOf(HEADER));
  view.setUint16(HEADER.length, fields.length, true);
  let entry = HEADER.length + 2;
  // Past the entries comes the link to the next directory, which stays 0.
  let spare = entry + fields.length * ENTRY_BYTES + 4;
  for (const [tag, type, numbers] of fields) {
    const size = type === TYPE.SHORT ? 2 : 4;
    view.setUint16(entry, tag, true);
    view.setUint16(entry + 2, type, true);
    view.setUint32(entry + 4, type === TYPE.RATIONAL ? numbers.length / 2 : numbers.length, true);
    let at = entry + 8;
    if (numbers.length * size > 4) {
      view.setUint32(at, spare, true);
      at = spare;
      spare += numbers.length * size;
    }
    numbers.forEach((value, i) => view[size === 2 ? "setUint16" : "setUint32"](at + i * size, value, true));
    entry += ENTRY_BYTES;
  }
  file.set(image.data, PIXELS_AT);
  return file;
}
