import { Reader, startsWith } from "../bytes.ts";
import { corrupt, truncated } from "../error.ts";
import { CENTIMETRES_AN_INCH, fromDpi, type Resolution } from "../resolution.ts";

/** Tags by their names in TIFF 6.0. */
export const TAG = {
  NewSubfileType: 254,
  ImageWidth: 256,
  ImageLength: 257,
  BitsPerSample: 258,
  Compression: 259,
  PhotometricInterpretation: 262,
  FillOrder: 266,
  StripOffsets: 273,
  Orientation: 274,
  SamplesPerPixel: 277,
  RowsPerStrip: 278,
  StripByteCounts: 279,
  MaxSampleValue: 281,
  XResolution: 282,
  YResolution: 283,
  PlanarConfiguration: 284,
  T4Options: 292,
  ResolutionUnit: 296,
  Predictor: 317,
  ColorMap: 320,
  TileWidth: 322,
  TileLength: 323,
  TileOffsets: 324,
  TileByteCounts: 325,
  ExtraSamples: 338,
  SampleFormat: 339,
  JPEGTables: 347,
  YCbCrSubSampling: 530,
  ReferenceBlackWhite: 532,
  DNGVersion: 50706,
} as const;

export const TYPE = { SHORT: 3, LONG: 4, RATIONAL: 5 } as const;
export const UNIT = { INCH: 2, CENTIMETRE: 3 } as const;
const SIGNED_RATIONAL = 10;
/** The bytes in a value of each field type that holds whole numbers or fractions. */
const TYPE_SIZES: Record<number, number | undefined> = {
  1: 1,
  3: 2,
  4: 4,
  5: 8,
  7: 1,
  8: 2,
  9: 4,
  10: 8,
  13: 4,
  16: 8,
};
const BIG_TIFF = 43;

/** The tags of one page of a TIFF or BigTIFF file. Values are read when asked for. */
export class Directory {
  readonly reader: Reader;
  /** Where the next directory begins, or 0. */
  readonly nextOffset: number;
  /** The bytes that this one takes. */
  readonly length: number;
  readonly #big: boolean;
  readonly #entries = new Map<number, number>();

  static first(bytes: Uint8Array): Directory {
    const reader = new Reader(bytes, startsWith(bytes, "II")).seek(2);
    const big = reader.u16() === BIG_TIFF;
    return new Directory(reader, big, big ? reader.seek(8).u64() : reader.u32());
  }

  private constructor(reader: Reader, big: boolean, offset: number) {
    this.reader = reader;
    this.#big = big;
    const count = big ? reader.seek(offset).u64() : reader.seek(offset).u16();
    for (let i = 0; i < count; i++) {
      const tag = reader.u16();
      const entry = reader.skip(big ? 18 : 10);
      if (!this.#entries.has(tag)) this.#entries.set(tag, entry);
    }
    this.length = reader.at - offset;
    // Some writers leave out the last link.
    this.nextOffset = reader.remaining < (big ? 8 : 4) ? 0 : this.#readOffset();
  }

  #readOffset(): number {
    return this.#big ? this.reader.u64() : this.reader.u32();
  }

  next(): Directory | undefined {
    return this.nextOffset === 0 ? undefined : new Directory(this.reader, this.#big, this.nextOffset);
  }

  has(tag: number): boolean {
    return this.#entries.has(tag);
  }

  /** Up to `limit` of a tag's values; none if it is absent. */
  numbers(tag: number, limit: number): number[] {
    const { reader } = this;
    const entry = this.#entries.get(tag);
    if (entry === undefined) return [];
    const type = reader.seek(entry).u16();
    const size = TYPE_SIZES[type];
    if (size === undefined) throw corrupt(`tag ${tag} has field type ${type}`);
    const stated = this.#readOffset();
    if (stated * size > (this.#big ? 8 : 4)) reader.seek(this.#readOffset());
    const length = Math.min(stated, limit);
    if (length * size > reader.remaining) throw truncated();
    return Array.from({ length }, () => {
      if (type === TYPE.RATIONAL || type === SIGNED_RATIONAL) return reader.u32() / reader.u32();
      return size === 1 ? reader.u8() : size === 2 ? reader.u16() : size === 4 ? reader.u32() : reader.u64();
    });
  }

  /** A tag's first value, which is whole. Without `fallback`, the tag is required. */
  number(tag: number, fallback?: number): number {
    const [value = fallback] = this.numbers(tag, 1);
    if (value !== undefined && Number.isInteger(value)) return value;
    throw corrupt(`it lacks a valid ${Object.entries(TAG).find(([, code]) => code === tag)![0]} tag`);
  }

  resolution(): Resolution {
    const unit = this.number(TAG.ResolutionUnit, UNIT.INCH);
    const scale = unit === UNIT.INCH ? 1 : unit === UNIT.CENTIMETRE ? CENTIMETRES_AN_INCH : 0;
    const [across, down] = [TAG.XResolution, TAG.YResolution].map((tag) => this.numbers(tag, 1)[0] * scale);
    return fromDpi(across, down);
  }
}
