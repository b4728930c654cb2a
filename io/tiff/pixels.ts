import { corrupt, unsupported } from "../error.ts";
import { allocateSamples, rowBytes, type Samples, unpack } from "../samples.ts";
import { loadExpander } from "./compression.ts";
import { type Directory, TAG } from "./directory.ts";
import { COMPRESSION, type Layout } from "./layout.ts";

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

/** Whether each sample is stored as its difference from the pixel on the left. */
function usesDifferences(directory: Directory, { compression, bits }: Layout): boolean {
  const { LZW, DEFLATE, OLD_DEFLATE } = COMPRESSION;
  if (compression !== LZW && compression !== DEFLATE && compression !== OLD_DEFLATE) return false;
  const predictor = directory.number(TAG.Predictor, 1);
  if (predictor > 2 || (predictor === 2 && bits % 8 !== 0)) {
    throw unsupported(`TIFF with predictor ${predictor} on ${bits}-bit samples`);
  }
  return predictor === 2;
}

/** Gathers a page's strips or tiles into interleaved rows. */
export async function readSamples(directory: Directory, layout: Layout): Promise<Samples> {
  const { width, height, channels, bits, block, planar } = layout;
  const expand = await loadExpander(directory, layout);
  const differences = usesDifferences(directory, layout);
  const across = Math.ceil(width / block.width);
  const inPlane = across * Math.ceil(height / block.height);
  const count = inPlane * (planar ? channels : 1);
  const stored = locateBlocks(directory, layout, count);
  const step = block.channels;
  const pitch = rowBytes(block.width * step, bits);
  const kept = planar ? 1 : channels;
  const samples = allocateSamples(width * height * channels, bits);
  const spare = allocateSamples(Math.min(block.width, width) * step, bits);

  for (let index = 0; index < count; index++) {
    const left = (index % across) * block.width;
    const top = Math.floor((index % inPlane) / across) * block.height;
    const length = Math.min(block.width, width - left) * step;
    const rows = Math.min(block.height, height - top);
    const packed = await expand(stored(index), rows);
    for (let y = 0; y < rows; y++) {
      const start = ((top + y) * width + left) * channels + Math.floor(index / inPlane);
      const row = step === channels ? samples.subarray(start, start + length) : spare.subarray(0, length);
      unpack(packed.subarray(y * pitch), row, bits, directory.reader.littleEndian);
      if (differences) for (let i = step; i < length; i++) row[i] += row[i - step];
      if (step === channels) continue;
      for (let from = 0, to = start; from < length; from += step, to += channels) {
        for (let channel = 0; channel < kept; channel++) samples[to + channel] = row[from + channel];
      }
    }
  }
  return samples;
}
