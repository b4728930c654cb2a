import { join } from "../core/backend.ts";
import { checkInteger, show } from "../core/check.ts";
import { bytesOf, Reader, startsWith, viewBytes } from "./bytes.ts";
import { corrupt, ImageFileError, unsupported } from "./error.ts";

/** The array for each of NumPy's type codes. Booleans are read as bytes. */
const TYPES = {
  f4: Float32Array,
  f8: Float64Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  i8: BigInt64Array,
  b1: Uint8Array,
};

export type NpyData =
  | Float32Array
  | Float64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array;

/** An array in C order: the last axis varies fastest. */
export interface NpyArray {
  readonly data: NpyData;
  readonly shape: readonly number[];
}

const MAGIC = "\x93NUMPY";
/** NumPy pads the header so that the data begins on a multiple of this. */
const ALIGNMENT = 64;
/** NumPy's own limits. */
const MAX_AXES = 64;
const MAX_HEADER = 10_000;

const countOf = (shape: readonly number[]): number => shape.reduce((product, side) => product * side, 1);

/**
 * Writes an array as a `.npy` file, for `numpy.load`.
 *
 * @example
 * ```ts
 * import { decodeNpy, encodeNpy } from "ridgekit/io";
 *
 * const file = encodeNpy({ data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] });
 * console.log(decodeNpy(file).shape); // [ 2, 3 ]
 * ```
 */
export function encodeNpy({ data, shape }: NpyArray): Uint8Array {
  const code = Object.entries(TYPES).find(([, type]) => type.name === data?.[Symbol.toStringTag])?.[0];
  if (!code) throw new TypeError(`The array's data must be a typed array of floats or integers, but is ${show(data)}`);
  checkInteger("The number of axes in the array's shape", shape?.length, 0, MAX_AXES);
  for (const side of shape) checkInteger("Each side in the array's shape", side, 0);
  if (countOf(shape) !== data.length) {
    throw new RangeError(`An array of shape [${shape}] must have ${countOf(shape)} values, but has ${data.length}`);
  }
  const order = data.BYTES_PER_ELEMENT === 1 ? "|" : "<";
  const tuple = shape.join(", ") + (shape.length === 1 ? "," : "");
  const fields = `{'descr': '${order}${code}', 'fortran_order': False, 'shape': (${tuple}), }`;
  const start = `${MAGIC}\x01\x00`;
  const length = Math.ceil((start.length + 2 + fields.length + 1) / ALIGNMENT) * ALIGNMENT - start.length - 2;
  const header = `${start}${String.fromCharCode(length & 255, length >> 8)}${fields.padEnd(length - 1)}\n`;
  return join([bytesOf(header), new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]);
}

/** Reorders values whose first axis varies fastest. */
function fromFortranOrder(stored: NpyData, shape: readonly number[]): NpyData {
  const data = stored.slice();
  const sides = shape.filter((side) => side > 1);
  const strides = sides.map((_, axis) => countOf(sides.slice(0, axis)));
  const index = sides.map(() => 0);
  for (let to = 0, from = 0; to < data.length; to++) {
    data[to] = stored[from];
    for (let axis = sides.length - 1; axis >= 0; axis--) {
      from += strides[axis];
      if (++index[axis] < sides[axis]) break;
      from -= strides[axis] * sides[axis];
      index[axis] = 0;
    }
  }
  return data;
}

function readArray(bytes: Uint8Array): NpyArray {
  if (!startsWith(bytes, MAGIC)) throw new ImageFileError(bytes.length ? "it is not a NumPy .npy file" : "it is empty");
  const reader = new Reader(bytes, true).seek(MAGIC.length);
  const [version] = reader.take(2);
  if (version < 1 || version > 3) throw unsupported(`version ${version} of the .npy format`);
  const length = version === 1 ? reader.u16() : reader.u32();
  if (length > MAX_HEADER) throw corrupt(`its header has ${length} bytes`);
  const header = reader.text(length);
  const type = /['"]descr['"]\s*:\s*['"]([<>|=]?)(\w+)/.exec(header);
  const fortran = /['"]fortran_order['"]\s*:\s*(True|False)/.exec(header);
  const tuple = /['"]shape['"]\s*:\s*\(([\d\s,L]*)\)/.exec(header);
  if (!fortran || !tuple) throw corrupt("its header lacks the shape or the order");
  if (!type || !Object.hasOwn(TYPES, type[2])) throw unsupported(`an array of type ${type?.[2] ?? "record"}`);
  const Type = TYPES[type[2] as keyof typeof TYPES];
  const shape = (tuple[1].match(/\d+/g) ?? []).map(Number);
  const size = Type.BYTES_PER_ELEMENT;
  const stored = reader.take(countOf(shape) * size);
  const values = type[1] === ">" ? stored.map((_, i) => stored[i ^ (size - 1)]) : stored.slice();
  const data = new Type(values.buffer);
  return { data: fortran[1] === "True" ? fromFortranOrder(data, shape) : data, shape };
}

/**
 * Reads a `.npy` file of floats or integers, in either byte order and either axis order. 64-bit integers come as a
 * `BigInt64Array`.
 *
 * @throws {ImageFileError} If the file is not such an array. `name` is what the error calls the file.
 */
export function decodeNpy(bytes: Uint8Array | ArrayBuffer, { name }: { readonly name?: string } = {}): NpyArray {
  try {
    return readArray(viewBytes(bytes));
  } catch (error) {
    throw error instanceof ImageFileError ? new ImageFileError(error.reason, name) : error;
  }
}
