// A decoder for the FBI's WSQ Gray-Scale Fingerprint Image Compression Specification, IAFIS-IC-0110.
import { corrupt } from "../error.ts";
import type { Raster } from "../raster.ts";
import { fromDpi } from "../resolution.ts";
import { type Branch, synthesisFilters } from "./filter_bank.ts";
import { type Contents, type Frame, readContents } from "./segments.ts";
import { type Band, decompose } from "./subbands.ts";
import { type Plane, synthesize } from "./synthesis.ts";

const USUAL_SUBBANDS = 60;

/** Index p becomes (p - C) Q + Z / 2, negative ones likewise, and 0 stays. Here `offset` is Z / 2 - C Q. */
function dequantize(values: Float32Array, bin: number, offset: number): void {
  for (let i = 0; i < values.length; i++) {
    const index = values[i] | 0;
    // The sign without a branch, which would be taken at random.
    values[i] = index * bin + ((index >> 31) | ((0 - index) >>> 31)) * offset;
  }
}

/** Shares the bins out among the subbands that are coded, and makes them coefficients. */
function toCoefficients({ bins, quantization }: Contents, subbands: readonly Band[]): (Plane | undefined)[] {
  const { centre, widths } = quantization;
  const counts = subbands.map(({ width, height }, i) => (widths[i].bin > 0 ? width * height : 0));
  const sumOf = (numbers: number[]): number => numbers.reduce((sum, count) => sum + count);
  // The FBI's encoder never codes the highest subbands, and NIST's decoder pays no heed to the widths given for them.
  if (bins.count === sumOf(counts.slice(0, USUAL_SUBBANDS))) counts.fill(0, USUAL_SUBBANDS);
  const total = sumOf(counts);
  if (bins.count !== total) throw corrupt(`it holds ${bins.count} coefficients where its header needs ${total}`);
  let at = 0;
  return subbands.map(({ width, height }, i) => {
    if (counts[i] === 0) return undefined;
    const values = bins.values.subarray(at, (at += counts[i]));
    dequantize(values, widths[i].bin, widths[i].zeroBin / 2 - centre * widths[i].bin);
    return { width, height, values };
  });
}

/** A band's samples, or nothing if all its subbands were left out. */
function rebuild(band: Band, subbands: readonly (Plane | undefined)[], branches: readonly Branch[]): Plane | undefined {
  if (!band.parts) return subbands[band.index!];
  const parts = band.parts.map((part) => rebuild(part, subbands, branches));
  if (!parts.some(Boolean)) return undefined;
  const { width, height } = band;
  const values = new Float32Array(width * height);
  synthesize(band, parts, branches, (row, y) => values.set(row, y * width));
  return { width, height, values };
}

function storeGrayLevels(row: Float64Array, { mean, scale }: Frame, levels: Uint8ClampedArray, at: number): void {
  // Truncating after adding a half rounds ties up, as NIST's decoder does; the array then clamps.
  for (let x = 0; x < row.length; x++) levels[at + x] = (row[x] * scale + (mean + 0.5)) | 0;
}

export function decode(bytes: Uint8Array): Raster {
  const contents = readContents(bytes);
  const { frame, filters, ppi = 0 } = contents;
  const { width, height } = frame;
  const { root, subbands } = decompose(frame);
  const coefficients = toCoefficients(contents, subbands);
  const branches = synthesisFilters(filters);
  const parts = root.parts!.map((part) => rebuild(part, coefficients, branches));
  const levels = new Uint8ClampedArray(width * height);
  synthesize(root, parts, branches, (row, y) => storeGrayLevels(row, frame, levels, y * width));
  return { samples: new Uint8Array(levels.buffer), width, height, channels: 1, max: 255, resolution: fromDpi(ppi) };
}
