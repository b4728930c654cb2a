// Runs the C decoders, libjpeg-turbo and OpenJPEG, which one project has compiled behind one interface.
import { corrupt } from "./error.ts";

interface Decoder {
  getEncodedBuffer(length: number): Uint8Array;
  decode(): void;
  getDecodedBuffer(): Uint8Array;
  delete(): void;
}

type DecoderName = "JPEGDecoder" | "J2KDecoder";
type Codec = Record<DecoderName, new () => Decoder>;
type Log = (line: string) => void;
export type CreateCodec = (options: { print: Log; printErr: Log }) => Promise<Codec>;

/** Decodes a stream that should give `length` bytes. */
export type RunCodec = (stream: Uint8Array, length: number) => Promise<Uint8Array>;

/** A codec's heap never shrinks, so one that has held more than this is dropped. */
const LARGEST_KEPT = 16 * 2 ** 20;

/** Starts a codec when it is first needed, and again after any failure, which may have left its heap in disorder. */
export function codecRunner(create: CreateCodec, name: DecoderName): RunCodec {
  let kept: Codec | undefined;
  let complaint: string | undefined;
  const log: Log = (line) => (complaint ??= /^\[ERROR\] (.*)/.exec(line)?.[1].trim());
  return async (stream, length) => {
    const codec = kept ?? (await create({ print: log, printErr: log }));
    kept = complaint = undefined;
    let decoded: Uint8Array | undefined;
    try {
      const decoder = new codec[name]();
      decoder.getEncodedBuffer(stream.length).set(stream);
      decoder.decode();
      decoded = new Uint8Array(decoder.getDecodedBuffer());
      decoder.delete();
    } catch {
      // What C++ throws arrives as an address, with nothing in it to pass on.
    }
    if (complaint || decoded?.length !== length) throw corrupt(complaint ?? "its compressed data cannot be decoded");
    if (length <= LARGEST_KEPT) kept = codec;
    return decoded;
  };
}
