import { corrupt, truncated, unsupported } from "../error.ts";
import { rowBytes } from "../samples.ts";
import { type Directory, TAG } from "./directory.ts";
import { LONGEST_CODE, makeFaxTables } from "./fax_codes.ts";
import { COMPRESSION, type Layout } from "./layout.ts";

/** Places in the list of modes. */
const [STRAIGHT_DOWN, PASS, HORIZONTAL] = [3, 7, 8];
/** Codes for runs shorter than this end a run. The others add a multiple of it. */
const MAKE_UP = 64;
/** The end-of-line code is this many zeros, or more, and a one. */
const END_OF_LINE_ZEROS = 11;

/** Reads the rows of one strip or tile. A row is a list of the columns at which the colour changes, from white. */
class RowReader {
  bit = 0;
  readonly #stream: Uint8Array;
  readonly #width: number;
  readonly #tables: ReturnType<typeof makeFaxTables>;

  constructor(stream: Uint8Array, width: number, tables: ReturnType<typeof makeFaxTables>) {
    this.#stream = stream;
    this.#width = width;
    this.#tables = tables;
  }

  #peek(count: number): number {
    const stream = this.#stream;
    const at = this.bit >>> 3;
    if (at >= stream.length) throw truncated();
    return (((stream[at] << 24) | (stream[at + 1] << 16) | (stream[at + 2] << 8)) << (this.bit & 7)) >>> (32 - count);
  }

  #readCode(table: Uint16Array): number {
    const entry = table[this.#peek(LONGEST_CODE)];
    if (entry === 0) throw corrupt("its fax data holds an unknown code");
    this.bit += entry & 15;
    return entry >> 4;
  }

  #readRun(colour: number): number {
    for (let run = 0; ;) {
      const place = this.#readCode(this.#tables.runs[colour]);
      if (place < MAKE_UP) return run + place;
      run += (place - MAKE_UP + 1) * MAKE_UP;
    }
  }

  #addChange(row: number[], column: number): number {
    if (column > this.#width || column < (row.at(-1) ?? 0)) throw corrupt("a run in its fax data leaves its row");
    // A run of no pixels takes back the change before it.
    if (column === row.at(-1)) row.pop();
    else row.push(column);
    return column;
  }

  readBit(): number {
    const value = this.#peek(1);
    this.bit++;
    return value;
  }

  skipEndOfLine(): void {
    if (this.#peek(END_OF_LINE_ZEROS) === 0) while (this.readBit() === 0);
  }

  readRuns(): number[] {
    const row: number[] = [];
    for (let x = 0; x < this.#width;) x = this.#addChange(row, x + this.#readRun(row.length & 1));
    return row;
  }

  /** Reads a row coded against the one above. The names a0, b1 and b2 are those of T.4. */
  readDifferences(above: readonly number[]): number[] {
    const row: number[] = [];
    for (let a0 = -1, passed = 0; a0 < this.#width;) {
      while (passed < above.length && above[passed] <= a0) passed++;
      const b1 = passed + ((passed ^ row.length) & 1);
      const mode = this.#readCode(this.#tables.modes);
      if (mode === PASS) {
        a0 = above[b1 + 1] ?? this.#width;
      } else if (mode === HORIZONTAL) {
        for (let i = 0; i < 2; i++) a0 = this.#addChange(row, Math.max(a0, 0) + this.#readRun(row.length & 1));
      } else {
        a0 = this.#addChange(row, (above[b1] ?? this.#width) + mode - STRAIGHT_DOWN);
      }
    }
    return row;
  }
}

/** Makes a decoder of CCITT Group 3 or 4 that fills `out` with rows in which black is 1, and returns its length. */
export function createFaxDecoder(
  directory: Directory,
  layout: Layout,
): (stream: Uint8Array, out: Uint8Array) => number {
  const { compression, bits, block } = layout;
  if (bits * block.channels !== 1) throw unsupported("fax compression of more than 1 bit a pixel");
  const tables = makeFaxTables();
  const pitch = rowBytes(block.width, 1);
  const mayMix = compression === COMPRESSION.GROUP_3 && directory.number(TAG.T4Options, 0) % 2 === 1;
  return (stream, out) => {
    const reader = new RowReader(stream, block.width, tables);
    let row: number[] = [];
    out.fill(0);
    for (let start = 0; start < out.length; start += pitch) {
      if (compression === COMPRESSION.MODIFIED_HUFFMAN) reader.bit = 8 * Math.ceil(reader.bit / 8);
      if (compression === COMPRESSION.GROUP_3) reader.skipEndOfLine();
      const asDifferences = compression === COMPRESSION.GROUP_4 || (mayMix && reader.readBit() === 0);
      row = asDifferences ? reader.readDifferences(row) : reader.readRuns();
      for (let i = 0; i < row.length; i += 2) {
        for (let x = row[i], end = row[i + 1] ?? block.width; x < end; x++) out[start + (x >> 3)] |= 128 >> (x & 7);
      }
    }
    return out.length;
  };
}
