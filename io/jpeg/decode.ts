// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- an import cannot bring in a package's missing types
/// <reference path="../codecs.d.ts" />
import createCodec from "@cornerstonejs/codec-libjpeg-turbo-8bit/decode";
import { Reader } from "../bytes.ts";
import { codecRunner } from "../codec.ts";
import { corrupt } from "../error.ts";
import { readExif } from "../exif.ts";
import type { Raster } from "../raster.ts";
import { CENTIMETRES_AN_INCH, fromDpi, type Resolution } from "../resolution.ts";
import { readSegments, type Segments } from "./segments.ts";

const runCodec = /* @__PURE__ */ codecRunner(createCodec, "JPEGDecoder");

/** 4:4:4, 4:2:2, 4:2:0, 4:4:0 and 4:1:1. */
const USUAL_SAMPLING = [0x11, 0x21, 0x22, 0x12, 0x41];

/** jpeg-js is slower and needs far more memory, but reads what this build of libjpeg-turbo does not. */
async function decodeLeniently({ frame, stream }: Segments): Promise<Uint8Array> {
  const { default: jpeg } = await import("jpeg-js");
  try {
    const options = {
      useTArray: true,
      formatAsRGBA: false,
      tolerantDecoding: false,
      maxMemoryUsageInMB: 2048,
    } as const;
    const { data } = jpeg.decode(stream, options);
    return frame.components > 1 ? data : new Uint8Array(data.length / 3).map((_, i) => data[3 * i]);
  } catch (error) {
    throw corrupt((error as Error).message);
  }
}

/** Gray or RGB samples. */
export async function decodeSamples(segments: Segments): Promise<Uint8Array> {
  const { frame, stream } = segments;
  const [luma, ...chroma] = frame.sampling;
  const isUsual = chroma.length === 0 || (USUAL_SAMPLING.includes(luma) && chroma.every((factors) => factors === 0x11));
  if (frame.components === 4 || !isUsual) return await decodeLeniently(segments);
  try {
    return await runCodec(stream, frame.width * frame.height * frame.components);
  } catch (error) {
    // Some cameras pad the last scan with zeros. Anything else left over there is a sign of damage.
    if (stream.subarray(-4, -2).some(Boolean)) throw error;
    return await decodeLeniently(segments);
  }
}

function readJfif(jfif: Uint8Array | undefined): Resolution {
  if (!jfif || jfif.length < 12) return {};
  const fields = new Reader(jfif).seek(7);
  const scale = [0, 1, CENTIMETRES_AN_INCH][fields.u8()];
  return fromDpi(fields.u16() * scale, fields.u16() * scale);
}

export async function decode(bytes: Uint8Array): Promise<Raster> {
  const segments = readSegments(bytes);
  const { width, height, components } = segments.frame;
  const exif = segments.exif && readExif(segments.exif);
  const resolution = readJfif(segments.jfif);
  return {
    samples: await decodeSamples(segments),
    width,
    height,
    channels: components === 1 ? 1 : 3,
    max: 255,
    orientation: exif?.orientation,
    resolution: resolution.dpi ? resolution : exif?.resolution,
  };
}
