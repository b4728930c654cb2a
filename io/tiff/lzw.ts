import { corrupt, unsupported } from "../error.ts";

const [CLEAR, END, FIRST_FREE, TABLE_SIZE] = [256, 257, 258, 4096];
const [MIN_WIDTH, MAX_WIDTH] = [9, 12];

/**
 * Makes an LZW decoder (TIFF 6.0, section 13) that fills `out` and returns how much of it was filled. Every string
 * in the table has already been written out, so the table holds only where, and how long.
 */
export function createLzwDecoder(): (stream: Uint8Array, out: Uint8Array) => number {
  const starts = new Int32Array(TABLE_SIZE);
  const lengths = new Int32Array(TABLE_SIZE);
  return (stream, out) => {
    if (stream[0] === 0 && stream[1] & 1) throw unsupported("TIFF with the LZW of before version 5");
    let [to, at, buffer, held] = [0, 0, 0, 0];
    let [width, free, previousLength] = [MIN_WIDTH, FIRST_FREE, 0];
    while (to < out.length) {
      for (; held < width && at < stream.length; held += 8) buffer = (buffer << 8) | stream[at++];
      if (held < width) break;
      held -= width;
      const code = (buffer >> held) & ((1 << width) - 1);
      if (code === END) break;
      if (code === CLEAR) {
        width = MIN_WIDTH;
        free = FIRST_FREE;
        previousLength = 0;
        continue;
      }
      if (previousLength > 0 && free < TABLE_SIZE) {
        starts[free] = to - previousLength;
        lengths[free++] = previousLength + 1;
        if (free + 1 === 1 << width && width < MAX_WIDTH) width++;
      }
      if (code < CLEAR) {
        out[to++] = code;
        previousLength = 1;
      } else {
        if (code >= free) throw corrupt("its LZW data uses a code before defining it");
        previousLength = lengths[code];
        const end = Math.min(to + previousLength, out.length);
        for (let from = starts[code]; to < end;) out[to++] = out[from++];
      }
    }
    return to;
  };
}
