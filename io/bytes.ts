import { show } from "../core/check.ts";
import { truncated } from "./error.ts";

/** A plain view of a file's bytes. Node's Buffer is not one: its `slice` does not copy. */
export function viewBytes(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (/ArrayBuffer$/.test(bytes?.[Symbol.toStringTag])) return new Uint8Array(bytes);
  throw new TypeError(`A file's bytes must be a Uint8Array or an ArrayBuffer, but are ${show(bytes)}`);
}

/** Whether `bytes` begins with `text`, a byte a character. */
export function startsWith(bytes: Uint8Array, text: string): boolean {
  for (let i = 0; i < text.length; i++) if (bytes[i] !== text.charCodeAt(i)) return false;
  return true;
}

/** The bytes of `text`, one a character. */
export function bytesOf(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** Reads a file's fields in turn. Reading past the end reports a truncated file. */
export class Reader {
  readonly bytes: Uint8Array;
  readonly littleEndian: boolean;
  at = 0;
  readonly #view: DataView;

  constructor(bytes: Uint8Array, littleEndian = false) {
    this.bytes = bytes;
    this.littleEndian = littleEndian;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining(): number {
    return this.bytes.length - this.at;
  }

  seek(at: number): this {
    this.at = at;
    return this;
  }

  /** Passes `count` bytes and returns where they began. */
  skip(count: number): number {
    const { at } = this;
    if (!(at >= 0 && count >= 0 && count <= this.remaining)) throw truncated();
    this.at += count;
    return at;
  }

  take(count: number): Uint8Array {
    return this.bytes.subarray(this.skip(count), this.at);
  }

  /** A short name, such as a chunk's type. */
  text(count: number): string {
    return String.fromCharCode(...this.take(count));
  }

  u8(): number {
    return this.bytes[this.skip(1)];
  }

  u16(): number {
    return this.#view.getUint16(this.skip(2), this.littleEndian);
  }

  u32(): number {
    return this.#view.getUint32(this.skip(4), this.littleEndian);
  }

  u64(): number {
    return Number(this.#view.getBigUint64(this.skip(8), this.littleEndian));
  }
}
