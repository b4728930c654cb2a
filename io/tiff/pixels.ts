import { Reader } from "../bytes.ts";
import { corrupt, unsupported } from "../error.ts";
import { allocateSamples, rowBytes, type Samples, unpack } from "../samples.ts";
import { loadExpander } from "./compression.ts";
import { type Directory, TAG } from "./directory.ts";
import { COMPRESSION, type Layout } from "./layout.ts";

/** Each sample's bits, whatever number they stand for. */
export type StoredSamples = Samples | Uint32Array;

/** The stored bytes of each of `count` strips or tiles. */
function locateBlocks(directory: Directory, layout: Layout, count: number): (index: number) => Uint8Array {
  const { reader } = directory;
  const { bytes } = reader;
  const asTiles = directory.has(TAG.TileOffsets);
  const offsets = directory.numbers(asTiles ? TAG.TileOffsets : TAG.StripOffsets, count);
  const lengths = directory.numbers(asTiles ? TAG.TileByteCounts : TAG.StripByteCounts, count);
  if (offsets.length < count) throw corrupt(`it lists ${offsets.length} of its ${count} strips or tiles`);
  if (!offsets.every((offset) => offset > 0)) throw corrupt("a strip or tile was never written");
  // Lengths are often wrong or absent where they can be worked out.
  if (count === 1 && (layout.compression === COMPRESSION.NONE || !lengths[0])) return () => bytes.subarray(offsets[0]);
  if (lengths.length === 0 && layout.compression === COMPRESSION.NONE) return (index) => bytes.subarray(offsets[index]);
  if (lengths.length < count) throw corrupt(`it gives the length of ${lengths.length} of its ${count} strips or tiles`);
  // Equal blocks may share their bytes, but not so that a small file is read through over and over.
  const { block, bits } = layout;
  const allowance = bytes.length + 2 * count * block.height * rowBytes(block.width * block.channels, bits);
  if (lengths.reduce((sum, length) => sum + length) > allowance) throw corrupt("its strips are longer than the file");
  return (index) => reader.seek(offsets[index]).take(lengths[index]);
}

const [NO_PREDICTOR, DIFFERENCES, BYTE_DIFFERENCES] = [1, 2, 3];

function readPredictor(directory: Directory, { compression, bits }: Layout): number {
  const { LZW, DEFLATE, OLD_DEFLATE } = COMPRESSION;
  if (compression !== LZW && compression !== DEFLATE && compression !== OLD_DEFLATE) return NO_PREDICTOR;
  const predictor = directory.number(TAG.Predictor, NO_PREDICTOR);
  const fits = predictor === BYTE_DIFFERENCES ? bits === 32 : predictor === DIFFERENCES && bits % 8 === 0;
  if (predictor > NO_PREDICTOR && !fits) throw unsupported(`TIFF with predictor ${predictor} on ${bits}-bit samples`);
  return predictor;
}

/** Adds to each sample the one `step` before it. */
function addUp(row: StoredSamples, step: number): void {
  for (let i = step; i < row.length; i++) row[i] += row[i - step];
}

/** Makes what unpacks a block's row, or as much of it as `row` holds, and undoes its predictor. */
function rowUnpacker(directory: Directory, layout: Layout): (packed: Uint8Array, row: StoredSamples) => void {
  const { bits, block } = layout;
  const { littleEndian } = directory.reader;
  const predictor = readPredictor(directory, layout);
  return (packed, row) => {
    if (!(row instanceof Uint32Array)) {
      unpack(packed, row, bits, littleEndian);
    } else if (predictor === BYTE_DIFFERENCES) {
      // The row holds the highest byte of every sample, then the next, and so on.
      addUp(packed, block.channels);
      const count = packed.length / 4;
      for (let i = 0; i < row.length; i++)
        for (let at = i; at < packed.length; at += count) row[i] = (row[i] << 8) | packed[at];
    } else {
      const words = new Reader(packed, littleEndian);
      for (let i = 0; i < row.length; i++) row[i] = words.u32();
    }
    if (predictor === DIFFERENCES) addUp(row, block.channels);
  };
}

/** Gathers a page's strips or tiles into interleaved rows. */
export async function readSamples(directory: Directory, layout: Layout): Promise<StoredSamples> {
  const { width, height, channels, bits, block, planar } = layout;
  const expand = await loadExpander(directory, layout);
  const unpackRow = rowUnpacker(directory, layout);
  const across = Math.ceil(width / block.width);
  const inPlane = across * Math.ceil(height / block.height);
  const count = inPlane * (planar ? channels : 1);
  const stored = locateBlocks(directory, layout, count);
  const step = block.channels;
  const pitch = rowBytes(block.width * step, bits);
  const kept = planar ? 1 : channels;
  const allocate = (length: number): StoredSamples =>
    bits > 16 ? new Uint32Array(length) : allocateSamples(length, bits);
  const samples = allocate(width * height * channels);
  const spare = allocate(Math.min(block.width, width) * step);

  for (let index = 0; index < count; index++) {
    const left = (index % across) * block.width;
    const top = Math.floor((index % inPlane) / across) * block.height;
    const length = Math.min(block.width, width - left) * step;
    const rows = Math.min(block.height, height - top);
    const packed = await expand(stored(index), rows);
    for (let y = 0; y < rows; y++) {
      const start = ((top + y) * width + left) * channels + Math.floor(index / inPlane);
      const row = step === channels ? samples.subarray(start, start + length) : spare.subarray(0, length);
      unpackRow(packed.subarray(y * pitch, (y + 1) * pitch), row);
      if (step === channels) continue;
      for (let from = 0, to = start; from < length; from += step, to += channels) {
        for (let channel = 0; channel < kept; channel++) samples[to + channel] = row[from + channel];
      }
    }
  }
  return samples;
}
