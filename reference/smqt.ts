import { asGray } from "../core/gray.ts";
import type { Image, ImageInput } from "../core/image.ts";
import { type SmqtOptions, smqtLevels } from "../core/smqt.ts";

/**
 * The Successive Mean Quantization Transform: split the values at their mean, then each half at its own mean, `levels`
 * times. Each split gives a value one bit, the first split the top bit. The codes do not change with gain or offset.
 *
 * @example
 * ```ts
 * import { smqtCodes } from "ridgekit/reference";
 *
 * console.log(smqtCodes([32, 48, 60, 64, 59, 47, 31, 15, 4, 0, 5, 18], 3)); // 4 5 6 7 6 5 3 2 1 0 1 2
 * ```
 */
export function smqtCodes(values: ArrayLike<number>, levels: number): Uint8Array {
  if (levels === 0) return Uint8Array.from(values);
  const codes = new Uint8Array(values.length);
  for (let level = 0; level < levels; level++) {
    // Values with the same code so far are one set.
    const sum = new Float64Array(2 ** level);
    const count = new Float64Array(2 ** level);
    for (let i = 0; i < codes.length; i++) {
      sum[codes[i]] += values[i];
      count[codes[i]]++;
    }
    for (let i = 0; i < codes.length; i++) {
      const set = codes[i];
      codes[i] = 2 * set + (values[i] * count[set] > sum[set] ? 1 : 0);
    }
  }
  return codes;
}

/** The SMQT of a whole image, with the codes shifted up to fill 8 bits. */
export function smqt(input: ImageInput, options: SmqtOptions = {}): Image {
  const levels = smqtLevels(options);
  const image = asGray(input);
  const shift = levels === 0 ? 0 : 8 - levels;
  return { ...image, data: smqtCodes(image.data, levels).map((code) => code << shift) };
}
