import type { Size } from "../../core/image.ts";
import { type Branch, type Pass, WINDOW } from "./filter_bank.ts";

/** A band's samples, row by row. */
export interface Plane extends Size {
  readonly values: Float32Array;
}

/** The two rows that the columns of one half of the spectrum give, each with a margin on either side. */
interface RowPair {
  readonly even: Float64Array;
  readonly odd: Float64Array;
  readonly margin: number;
}

/** Filters down the columns, but walks along five rows at once, so memory is read in order. */
function addDown({ even, odd, margin }: RowPair, { values, width }: Plane, rows: Int32Array, pass: Pass): void {
  const [r0, r1, r2, r3, r4] = [rows[0], rows[1], rows[2], rows[3], rows[4]];
  const [e0, e1, e2, e3, e4] = [pass.even[0], pass.even[1], pass.even[2], pass.even[3], pass.even[4]];
  const [o0, o1, o2, o3, o4] = [pass.odd[0], pass.odd[1], pass.odd[2], pass.odd[3], pass.odd[4]];
  for (let x = 0, to = margin; x < width; x++, to++) {
    const a = values[r0 + x];
    const b = values[r1 + x];
    const c = values[r2 + x];
    const d = values[r3 + x];
    const e = values[r4 + x];
    even[to] += e0 * a + e1 * b + (e2 * c + e3 * d) + e4 * e;
    odd[to] += o0 * a + o1 * b + (o2 * c + o3 * d) + o4 * e;
  }
}

/** Filters along a row. The window of inputs slides through variables, so each is loaded once. */
function addAcross(out: Float64Array, row: Float64Array, margin: number, { first, even, odd }: Pass): void {
  const [e0, e1, e2, e3, e4] = [even[0], even[1], even[2], even[3], even[4]];
  const [o0, o1, o2, o3, o4] = [odd[0], odd[1], odd[2], odd[3], odd[4]];
  let from = margin + first;
  let a = row[from++];
  let b = row[from++];
  let c = row[from++];
  let d = row[from++];
  for (let to = 0; to < out.length; to += 2) {
    const e = row[from++];
    out[to] += e0 * a + e1 * b + (e2 * c + e3 * d) + e4 * e;
    out[to + 1] += o0 * a + o1 * b + (o2 * c + o3 * d) + o4 * e;
    a = b;
    b = c;
    c = d;
    d = e;
  }
}

/** Returns what adds a plane's share to rows `2i` and `2i + 1` of a band that is `height` high. */
function columnFilter(plane: Plane, branch: Branch, height: number): (pair: RowPair, i: number) => void {
  const { margin, passes } = branch;
  const sources = Array.from({ length: plane.height + 2 * margin }, (_, k) => branch.mirror(k - margin, height));
  const rows = new Int32Array(WINDOW);
  const signed: Pass = { first: 0, even: new Float64Array(WINDOW), odd: new Float64Array(WINDOW) };
  return (pair, i) => {
    for (const { first, even, odd } of passes) {
      for (let tap = 0; tap < WINDOW; tap++) {
        const source = sources[margin + i + first + tap];
        rows[tap] = source[0] * plane.width;
        signed.even[tap] = source[1] * even[tap];
        signed.odd[tap] = source[1] * odd[tap];
      }
      addDown(pair, plane, rows, signed);
    }
  };
}

/** Returns what fills the margins of a row of `count` inputs, and adds its share to a row that is `width` wide. */
function rowFilter(count: number, branch: Branch, width: number): (out: Float64Array, row: Float64Array) => void {
  const { margin, passes } = branch;
  const copies = Array.from({ length: 2 * margin }, (_, i) => {
    const to = i < margin ? i : count + i;
    const [index, sign] = branch.mirror(to - margin, width);
    return { to, from: margin + index, sign };
  });
  return (out, row) => {
    for (const { to, from, sign } of copies) row[to] = sign * row[from];
    for (const pass of passes) addAcross(out, row, margin, pass);
  };
}

/**
 * Joins four parts, any of which may be absent (all zero), into a band of `size`. Columns and then rows are filtered
 * for two rows at a time, so what lies between stays in the cache. `emit` gets each row, and may not keep it.
 */
export function synthesize(
  size: Size,
  parts: readonly (Plane | undefined)[],
  branches: readonly Branch[],
  emit: (row: Float64Array, y: number) => void,
): void {
  const { width, height } = size;
  const halves = branches.flatMap((branch, across) => {
    const present = [0, 1].filter((down) => parts[2 * down + across]);
    if (present.length === 0) return [];
    const count = (width + 1 - across) >> 1;
    const { margin } = branch;
    return {
      pair: { even: new Float64Array(count + 2 * margin), odd: new Float64Array(count + 2 * margin), margin },
      columns: present.map((down) => columnFilter(parts[2 * down + across]!, branches[down], height)),
      addRow: rowFilter(count, branch, width),
    };
  });
  const out = new Float64Array(width + (width & 1));
  const row = out.subarray(0, width);
  for (let y = 0; y < height; y++) {
    out.fill(0);
    for (const { pair, columns, addRow } of halves) {
      if (y % 2 === 0) {
        pair.even.fill(0);
        pair.odd.fill(0);
        for (const addColumns of columns) addColumns(pair, y / 2);
      }
      addRow(out, y % 2 === 0 ? pair.even : pair.odd);
    }
    emit(row, y);
  }
}
