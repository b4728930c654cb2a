import { join } from "../../core/backend.ts";
import type { Channels } from "../../core/image.ts";
import { Reader } from "../bytes.ts";
import { checkStatedSize, corrupt, unsupported } from "../error.ts";
import type { Raster } from "../raster.ts";
import { fromPixelsAMetre, type Resolution } from "../resolution.ts";
import { allocateSamples } from "../samples.ts";
import { loadZlib } from "../zlib.ts";
import { COLOUR_TYPES, readChunk, SIGNATURE } from "./chunks.ts";
import { type Layout, readSamples } from "./pixels.ts";

const INDEXED = 3;

function readHeader(reader: Reader): Layout & { indexed: boolean } {
  if (reader.text(SIGNATURE.length) !== SIGNATURE) throw corrupt("its signature was changed, as by a transfer as text");
  const { type, body } = readChunk(reader);
  if (type === "CgBI") throw unsupported("Apple's CgBI variant of PNG");
  if (type !== "IHDR") throw corrupt("it does not begin with an IHDR chunk");
  const fields = new Reader(body);
  const [width, height] = [fields.u32(), fields.u32()];
  checkStatedSize({ width, height });
  const [bits, colourType, compression, filtering, interlace] = fields.take(5);
  const indexed = colourType === INDEXED;
  const channels = indexed ? 1 : COLOUR_TYPES.indexOf(colourType) + 1;
  const depths = indexed ? [1, 2, 4, 8] : channels === 1 ? [1, 2, 4, 8, 16] : [8, 16];
  if (channels === 0 || !depths.includes(bits)) throw corrupt(`PNG has no colour type ${colourType} of ${bits} bits`);
  if (compression > 0 || filtering > 0 || interlace > 1) throw corrupt("its header names an unknown method");
  return { width, height, bits, channels: channels as Channels, interlaced: interlace === 1, indexed };
}

function readPalette(colours: Uint8Array | undefined, alphas: Uint8Array | undefined): Uint8Array {
  if (!colours || colours.length % 3 !== 0 || colours.length > 3 * 256) throw corrupt("it lacks a valid palette");
  return new Uint8Array((colours.length / 3) * 4).map((_, i) =>
    i % 4 < 3 ? colours[i - (i >> 2)] : (alphas?.[i >> 2] ?? 255),
  );
}

/** Adds an alpha channel in which the colour of a tRNS chunk is transparent. */
function applyColourKey(raster: Raster, chunk: Uint8Array): Raster {
  const { samples: opaque, width, height, channels, max } = raster;
  const fields = new Reader(chunk);
  const key = Array.from({ length: channels }, () => fields.u16() & max);
  const samples = allocateSamples(width * height * (channels + 1), 8 * opaque.BYTES_PER_ELEMENT);
  for (let from = 0, to = 0; from < opaque.length;) {
    let difference = 0;
    for (let channel = 0; channel < channels; channel++) difference |= key[channel] ^ (samples[to++] = opaque[from++]);
    samples[to++] = difference === 0 ? 0 : max;
  }
  return { ...raster, samples, channels: (channels + 1) as Channels };
}

function readResolution(chunk: Uint8Array | undefined): Resolution {
  // Without the unit, the chunk states only the pixels' shape.
  if (chunk?.[8] !== 1) return {};
  const fields = new Reader(chunk);
  return fromPixelsAMetre(fields.u32(), fields.u32());
}

export async function decode(bytes: Uint8Array): Promise<Raster> {
  const reader = new Reader(bytes);
  const header = readHeader(reader);
  const { width, height, channels, bits } = header;
  const stream: Uint8Array[] = [];
  const chunks = new Map<string, Uint8Array>();
  for (let chunk = readChunk(reader); chunk.type !== "IEND"; chunk = readChunk(reader)) {
    const { type, body } = chunk;
    if (type === "IDAT") stream.push(body);
    else if (type === "PLTE" || /^[a-z]/.test(type)) chunks.set(type, body);
    else throw corrupt(`it has an unexpected ${type} chunk`);
  }
  const [exif, frames, transparency] = ["eXIf", "acTL", "tRNS"].map((type) => chunks.get(type));
  const raster: Raster = {
    samples: readSamples(join(stream), header, await loadZlib()),
    width,
    height,
    channels,
    max: 2 ** bits - 1,
    resolution: readResolution(chunks.get("pHYs")),
    orientation: exif && (await import("../exif.ts")).readExif(exif).orientation,
    pages: frames && Math.max(1, new Reader(frames).u32()),
  };
  if (header.indexed) return { ...raster, palette: readPalette(chunks.get("PLTE"), transparency) };
  return transparency && channels % 2 === 1 ? applyColourKey(raster, transparency) : raster;
}
