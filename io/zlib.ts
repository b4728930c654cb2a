import { corrupt, truncated } from "./error.ts";

export interface Zlib {
  /** Expands a zlib stream, and refuses it as soon as it passes `limit` bytes. */
  inflate(stream: Uint8Array, limit: number): Uint8Array;
  /** Compresses with runs and Huffman codes only: on filtered rows, a search for matches costs much and gains little. */
  deflate(data: Uint8Array): Uint8Array;
}

/** Two bits of a deflate stream give at most 258 bytes. */
const BEST_RATIO = 1032;

/** Room for all that `stream` may give, and a byte more by which to see that it gives too much. */
function roomFor(stream: Uint8Array, limit: number): number {
  return Math.min(limit, stream.length * BEST_RATIO) + 1;
}

const tooLong = (): Error => corrupt("its compressed data expands past the size in its header");

function nativeZlib({ inflateSync, deflateSync, constants }: typeof import("node:zlib")): Zlib {
  const chunkSize = (size: number): number => Math.max(size, constants.Z_MIN_CHUNK);
  return {
    inflate(stream, limit) {
      try {
        const data = inflateSync(stream, { maxOutputLength: limit, chunkSize: chunkSize(roomFor(stream, limit)) });
        return new Uint8Array(data.buffer, data.byteOffset, data.length);
      } catch (error) {
        const { code, message } = error as Error & { code?: string };
        throw code === "ERR_BUFFER_TOO_LARGE" ? tooLong() : code === "Z_BUF_ERROR" ? truncated() : corrupt(message);
      }
    },
    deflate: (data) => deflateSync(data, { level: 1, strategy: constants.Z_RLE, chunkSize: chunkSize(data.length) }),
  };
}

/** The same in JavaScript, for browsers: their own streams take no strategy, and refuse padding after the end. */
export async function portableZlib(): Promise<Zlib> {
  const { Inflate, deflate, Z_BUF_ERROR, Z_RLE } = await import("pako");
  return {
    inflate(stream, limit) {
      const inflater = new Inflate({ chunkSize: roomFor(stream, limit), windowBits: 15 });
      let data: Uint8Array = new Uint8Array();
      inflater.onData = (chunk) => {
        if (chunk.length > limit) throw tooLong();
        data = chunk;
      };
      inflater.push(stream, true);
      if (inflater.err) throw inflater.err === Z_BUF_ERROR ? truncated() : corrupt(inflater.msg);
      return data;
    },
    deflate: (data) => deflate(data, { level: 1, strategy: Z_RLE }),
  };
}

/** The runtime's own zlib where it has one. No import names it, so a browser bundler sees nothing of Node. */
export async function loadZlib(): Promise<Zlib> {
  const native = globalThis.process?.getBuiltinModule?.("node:zlib");
  return native ? nativeZlib(native) : await portableZlib();
}
