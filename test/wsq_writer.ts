// A slow, plain WSQ encoder for the tests. It filters by the definition, so it shares no arithmetic with the decoder.
import { decompose } from "../io/wsq/subbands.ts";

/** Analysis filters that reconstruct perfectly: the right half of the low one, then of the high one. */
export const FILTERS = {
  "9/7": [
    [0.852698679, 0.377402856, -0.110624404, -0.023849465, 0.037828456],
    [0.788485616, -0.418092273, -0.040689418, 0.064538883],
  ],
  "5/3": [[6, 2, -1].map((tap) => (tap * Math.SQRT2) / 8), [2, -1].map((tap) => (tap * Math.SQRT2) / 4)],
  "3/5": [[2, 1].map((tap) => (tap * Math.SQRT2) / 4), [6, -2, -1].map((tap) => (tap * Math.SQRT2) / 8)],
  "13/7": [
    [348, 144, -63, -16, 18, 0, -1].map((tap) => (tap * Math.SQRT2) / 512),
    [16, -9, 0, 1].map((tap) => (tap * Math.SQRT2) / 32),
  ],
  "2/2": [[Math.SQRT1_2], [-Math.SQRT1_2]],
  "2/6": [[Math.SQRT1_2], [-8, 1, 1].map((tap) => (tap * Math.SQRT2) / 16)],
  "6/10": [
    [0.788485616, 0.04769893, -0.129077765],
    [-0.615050767, 0.133389226, 0.067236935, 0.006989495, -0.018914228],
  ],
};

/** Filters a line, mirrored at its ends, and keeps every second output. */
function analyse(line, half, isHigh, isEven) {
  const n = line.length;
  const sample = (i) => {
    if (n === 1) return line[0];
    return i < 0 ? sample(-i - isEven) : i >= n ? sample(2 * n - 2 + isEven - i) : line[i];
  };
  return Array.from({ length: (n + 1 - isHigh) >> 1 }, (_, k) =>
    half.reduce((sum, tap, j) => {
      if (isEven) return sum + tap * (sample(2 * k - j) + (isHigh ? -1 : 1) * sample(2 * k + 1 + j));
      return sum + tap * (sample(2 * k + isHigh - j) + (j > 0 ? sample(2 * k + isHigh + j) : 0));
    }, 0),
  );
}

const transpose = (rows) => (rows[0] ?? []).map((_, x) => rows.map((row) => row[x]));

function transform(rows, band, filters, isEven, subbands = []) {
  if (!band.parts) subbands[band.index] = rows.flat();
  band.parts?.forEach((part, i) => {
    const pass = (lines, isHigh) => transpose(lines.map((line) => analyse(line, filters[isHigh], isHigh, isEven)));
    transform(pass(pass(rows, i & 1), i >> 1), part, filters, isEven, subbands);
  });
  return subbands;
}

const u16 = (value) => [value >> 8, value & 255];
const segment = (marker, body) => [0xff, marker, ...u16(body.length + 2), ...body];

/** Pairs of a symbol and the bits that follow it. */
function toSymbols(bins) {
  const wide = (number, short, long) => [
    number < 256 ? short : long,
    number.toString(2).padStart(number < 256 ? 8 : 16, "0"),
  ];
  const symbols = [];
  for (let i = 0, run; i < bins.length; i += run || 1) {
    for (run = 0; bins[i + run] === 0 && run < 0xffff;) run++;
    const bin = bins[i];
    if (run > 0) symbols.push(run <= 100 ? [run, ""] : wide(run, 105, 106));
    else if (bin >= -73 && bin <= 74) symbols.push([bin + 180, ""]);
    else symbols.push(bin > 0 ? wide(bin, 101, 103) : wide(-bin, 102, 104));
  }
  return symbols;
}

/** A block under a Huffman table of its own, in which every code has `length` bits. */
function block(bins, length, restart) {
  const symbols = Array.from({ length: 254 }, (_, i) => 254 - i);
  const counts = Array.from({ length: 16 }, (_, i) => (i + 1 === length ? symbols.length : 0));
  const bytes = [...segment(0xa6, [0, ...counts, ...symbols]), ...segment(0xa3, [0])];
  const interval = restart || bins.length;
  for (let at = 0; at < bins.length; at += interval) {
    if (at > 0) bytes.push(0xff, 0xb0 + ((at / interval - 1) % 8));
    const codes = toSymbols(bins.slice(at, at + interval));
    const bits = codes.map(([symbol, extra]) => (254 - symbol).toString(2).padStart(length, "0") + extra).join("");
    for (const octet of bits.match(/.{1,8}/g))
      bytes.push(...(/0/.test(octet) ? [parseInt(octet.padEnd(8, "1"), 2)] : [0xff, 0]));
  }
  return bytes;
}

/** Codes all 64 subbands with bins so fine that every pixel comes back as it was. */
export function writeWsq({ data, width, height }, { taps = "9/7", restart = 0, comment = "" } = {}) {
  const [mean, scale, step] = [120, 2, 0.05];
  const lengths = taps.split("/").map(Number);
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(data.subarray(y * width, (y + 1) * width), (level) => (level - mean) / scale),
  );
  const subbands = transform(rows, decompose({ width, height }).root, FILTERS[taps], 1 - (lengths[0] % 2));
  const bins = (first, end) =>
    subbands.slice(first, end).flatMap((values) => values.map((value) => Math.round(value / step)));
  const decimal = (value) => [2, ...u16(Math.round(value * 100))];
  const digits = (tap) => Math.round(Math.abs(tap) * 1e9);
  const table = FILTERS[taps]
    .flat()
    .flatMap((tap) => [+(tap < 0), 9, ...u16(digits(tap) >> 16), ...u16(digits(tap) & 0xffff)]);
  return Uint8Array.from(
    [
      [0xff, 0xa0],
      segment(0xa2, [0, 255, ...u16(height), ...u16(width), ...decimal(mean), ...decimal(scale), 0, 0, 0]),
      segment(0xa4, [...lengths, ...table]),
      segment(0xa5, [decimal(0.5), ...Array(128).fill(decimal(step))].flat()),
      segment(0xa7, u16(restart)),
      block(bins(0, 19), 8, restart),
      segment(0xa8, [...new TextEncoder().encode(comment)]),
      block(bins(19, 52), 16, restart),
      block(bins(52, 64), 11, restart),
      [0xff, 0xa1],
    ].flat(),
  );
}
