import type { Size } from "../../core/image.ts";

/** A part of the frequency plane: one of the 64 subbands, or four smaller parts. */
export interface Band extends Size {
  /** The subband's number, if it is one. */
  readonly index?: number;
  /** The outputs of the low and high filters: low both ways, high across, high down, high both ways. */
  readonly parts?: readonly Band[];
}

/** A subband (0), or the quarters of a part in reading order, with frequency rising to the right and downwards. */
type Split = 0 | readonly Split[];

const FOUR: Split = [0, 0, 0, 0];
const SIXTEEN: Split = [FOUR, FOUR, FOUR, FOUR];
/** The specification's decomposition, finest where ridges lie. Subbands are numbered in the order written. */
const DECOMPOSITION: Split = [[[[FOUR, 0, 0, 0], FOUR, FOUR, FOUR], SIXTEEN, SIXTEEN, 0], FOUR, FOUR, FOUR];

/** Splits an image into its tree of bands, and lists the subbands in order. */
export function decompose(size: Size): { root: Band; subbands: Band[] } {
  const subbands: Band[] = [];
  const divide = ({ width, height }: Size, split: Split, place: number): Band => {
    if (split === 0) return (subbands[subbands.length] = { width, height, index: subbands.length });
    const parts: Band[] = [];
    split.forEach((inner, quarter) => {
      // Decimating an upper half mirrors its spectrum, so within it the high filter gives the lower frequencies.
      const filters = quarter ^ place;
      // Of an odd number of samples, the low filter's output has the one more.
      const part = { width: (width + 1 - (filters & 1)) >> 1, height: (height + 1 - (filters >> 1)) >> 1 };
      parts[filters] = divide(part, inner, quarter);
    });
    return { width, height, parts };
  };
  return { root: divide(size, DECOMPOSITION, 0), subbands };
}
