// What io_runtimes_test.ts runs in each runtime. It uses nothing but the web's APIs.
import { decodeImage, decodeNpy, encodeImage, encodeNpy } from "../io/mod.ts";

/** Reads each file, passes it through every writer, and describes what comes back. */
export async function describeFiles(files) {
  const lines = [];
  for (const { base64, options } of files) {
    const image = await decodeImage(
      Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
      options,
    );
    const copies = await Promise.all(
      ["png", "tiff", "pgm"].map(async (format) => decodeImage(await encodeImage(image, format))),
    );
    const array = decodeNpy(encodeNpy({ data: image.data, shape: [image.data.length] }));
    const hashes = [image, ...copies, array].map(({ data }) => data.reduce((hash, byte) => (31 * hash + byte) | 0));
    lines.push(`${options.name} ${image.format} ${image.dpi} ${hashes}`);
  }
  return lines;
}
