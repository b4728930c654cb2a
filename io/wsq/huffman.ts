import type { Reader } from "../bytes.ts";
import { corrupt } from "../error.ts";

const LONGEST_CODE = 16;
/** Codes up to this long, which is nearly all in use, take one look-up in a table that stays in the cache. */
const FAST_BITS = 10;

/** Symbols 1 to 100 are runs of that many zeros. The next six, 101 being "plus 8", precede a number of 8 or 16 bits. */
const LONGEST_RUN = 100;
const MINUS_8 = 102;
const PLUS_16 = 103;
const MINUS_16 = 104;
const RUN_8 = 105;
const RUN_16 = 106;
/** Each symbol past those is a bin index plus this. */
const INDEX_BIAS = 180;

/** A canonical Huffman code. An entry is a code's length times 256 plus its symbol, or 0 for no code. */
export interface HuffmanTable {
  /** Entries by the next `FAST_BITS` bits. */
  readonly fast: Uint16Array;
  /** How many codes there are of each length from 1 up, and their symbols in order. */
  readonly counts: Uint8Array;
  readonly symbols: Uint8Array;
}

/** The bin indices of all subbands, one after another. */
export interface Bins {
  readonly values: Float32Array;
  count: number;
  /** The counts at which a subband ends. */
  readonly ends: readonly number[];
}

export function readHuffmanTable(reader: Reader): HuffmanTable {
  const counts = reader.take(LONGEST_CODE);
  const symbols = reader.take(counts.reduce((sum, count) => sum + count));
  const room = counts.reduce((sum, count, i) => sum + count / 2 ** (i + 1), 0);
  if (room > 1) throw corrupt("a Huffman table has more codes than its lengths allow");
  const fast = new Uint16Array(1 << FAST_BITS);
  for (let length = 1, next = 0, at = 0; length <= FAST_BITS; length++) {
    for (let i = 0; i < counts[length - 1]; i++) {
      fast.fill((length << 8) | symbols[next++], at, (at += 1 << (FAST_BITS - length)));
    }
  }
  return { fast, counts, symbols };
}

/** Finds the code at the top of `window`, length by length. */
function searchCode({ counts, symbols }: HuffmanTable, window: number): number {
  for (let length = 1, firstCode = 0, firstSymbol = 0; length <= LONGEST_CODE; length++) {
    const count = counts[length - 1];
    const rank = (window >>> (32 - length)) - firstCode;
    if (rank < count) return (length << 8) | symbols[firstSymbol + rank];
    firstSymbol += count;
    firstCode = (firstCode + count) << 1;
  }
  return 0;
}

/** Adds to `bins` what is coded in the first `length` bytes of `data`. Four more bytes of any value follow them. */
export function decodeBins(data: DataView, length: number, table: HuffmanTable, bins: Bins): void {
  const { fast } = table;
  const { values } = bins;
  const end = 8 * length;
  let { count } = bins;
  let bit = 0;
  while (bit < end) {
    const window = data.getInt32(bit >>> 3) << (bit & 7);
    const entry = fast[window >>> (32 - FAST_BITS)] || searchCode(table, window);
    if (entry === 0 || bit + (entry >> 8) > end) break;
    // The last byte is padded with ones. They should be no code, but early encoders made them one.
    if (end - bit < 8 && ~window >>> (32 - (end - bit)) === 0 && bins.ends.includes(count)) break;
    bit += entry >> 8;
    const symbol = entry & 255;
    if (symbol > RUN_16) {
      values[count++] = symbol - INDEX_BIAS;
    } else if (symbol <= LONGEST_RUN) {
      count += symbol;
    } else {
      const width = symbol === PLUS_16 || symbol === MINUS_16 || symbol === RUN_16 ? 16 : 8;
      const number = (data.getInt32(bit >>> 3) << (bit & 7)) >>> (32 - width);
      bit += width;
      if (symbol >= RUN_8) count += number;
      else values[count++] = symbol === MINUS_8 || symbol === MINUS_16 ? -number : number;
    }
  }
  if (bit > end || end - bit >= LONGEST_CODE) throw corrupt("its Huffman data holds an unknown or unfinished code");
  bins.count = count;
}
