import type { Arrays, Comparison, Failure } from "./kernel.ts";

/** Floats agree within this, absolute plus relative: a hundred times what single precision gives. */
export const FLOAT_TOLERANCE = 1e-4;

/** The error that {@link FLOAT_TOLERANCE} bounds: absolute for small values, relative for large ones. */
export function floatError(expected: number, actual: number): number {
  return Math.abs(actual - expected) / (1 + Math.abs(expected));
}

/** Describes value `index` of the array `output` as the fault. */
export function failureAt(output: string, index: number, expected: Arrays, actual: Arrays): Failure {
  const { shape, data } = expected[output];
  const at = shape.map((side, axis) => Math.floor(index / shape.slice(axis + 1).reduce((a, b) => a * b, 1)) % side);
  const values = { expected: data[index], actual: actual[output].data[index] };
  const [wanted, found] = [values.expected, values.actual].map((value) => Number(Number(value).toPrecision(7)));
  return { message: `${output}[${at.join(", ")}] is ${found}, but should be ${wanted}`, output, at, ...values };
}

/** The first array that `actual` lacks or has in another shape, if any. */
export function shapeFailure(expected: Arrays, actual: Arrays): Failure | undefined {
  for (const [output, { shape, data }] of Object.entries(expected)) {
    const found = actual[output];
    if (!found?.data) return { message: `${output} is missing` };
    if (String(found.shape) !== String(shape)) {
      return { message: `${output} has the shape [${found.shape.join(", ")}], but should have [${shape.join(", ")}]` };
    }
    if (found.data.length !== data.length) {
      return { message: `${output} has ${found.data.length} values, but should have ${data.length}` };
    }
  }
}

/** Compares every value by its absolute difference. A tolerance of 0 asks for identical values. NaN never passes. */
export function compareArrays(expected: Arrays, actual: Arrays, tolerance = 0): Comparison {
  let worstError = 0;
  for (const [output, { data }] of Object.entries(expected)) {
    const found = actual[output].data;
    for (let i = 0; i < data.length; i++) {
      const error = Math.abs(found[i] - data[i]);
      if (error <= tolerance) worstError = Math.max(worstError, error);
      else return { worstError: error, nearTies: 0, failure: failureAt(output, i, expected, actual) };
    }
  }
  return { worstError, nearTies: 0 };
}
