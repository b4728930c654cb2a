import jpeg2000 from "jpeg2000";
import { corrupt, unsupported } from "../error.ts";
import type { Header } from "./codestream.ts";

/** Decodes two or four components to 8 bits, which our build of OpenJPEG does not do. */
export function decodeWithAlpha(codestream: Uint8Array, header: Header): Uint8Array {
  const { width, height, channels, bits, specialCoding } = header;
  if (bits < 8 || specialCoding) throw unsupported("JPEG 2000 with both alpha and special coding options");
  const view = new DataView(codestream.buffer, codestream.byteOffset, codestream.length);
  // The package calls these methods of Node's Buffer.
  const input = Object.assign(codestream.subarray(), {
    readUInt16BE: (at: number) => view.getUint16(at),
    readUInt32BE: (at: number) => view.getUint32(at),
  });
  const image = Object.assign(new jpeg2000.JpxImage(), { failOnCorruptedImage: true });
  const samples = new Uint8Array(width * height * channels);
  try {
    image.parse(input);
    const [origin] = image.tiles;
    for (const tile of image.tiles) {
      const pitch = tile.width * channels;
      for (let y = 0; y < tile.height; y++) {
        const start = ((tile.top - origin.top + y) * width + tile.left - origin.left) * channels;
        samples.set(tile.items.subarray(y * pitch, (y + 1) * pitch), start);
      }
    }
  } catch (error) {
    throw corrupt((error as Error).message);
  }
  return samples;
}
