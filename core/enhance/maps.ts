import type { Image } from "../image.ts";
import { CELL } from "./constants.ts";
import { type Field, turn } from "./field.ts";
import type { RidgeMaps } from "./options.ts";

/** The field in the source's terms. Rounding the working size to whole cells scales the two axes differently. */
function inSourceTerms(field: Field, scaleX: number, scaleY: number): Pick<Field, "direction" | "period"> {
  const [direction, period] = [field.direction.slice(), field.period.slice()];
  for (let i = 0; i < direction.length; i++) {
    const x = scaleX * Math.cos(Math.PI * direction[i]);
    const y = scaleY * Math.sin(Math.PI * direction[i]);
    // From across the ridges and clockwise, to along them and counter-clockwise.
    direction[i] = Math.atan2(x, y) / Math.PI;
    period[i] /= Math.sqrt(x * x + y * y);
  }
  return { direction, period };
}

function blend(grid: Float32Array, at: number, width: number, across: number, down: number): number {
  const top = grid[at] + across * (grid[at + 1] - grid[at]);
  return top + down * (grid[at + width] + across * (grid[at + width + 1] - grid[at + width]) - top);
}

/** Interpolates the field for each pixel of the mask. */
export function ridgeMaps(field: Field, mask: Image): RidgeMaps {
  const { width, height } = field;
  const [stepX, stepY] = [width / mask.width, height / mask.height];
  const cells = inSourceTerms(field, CELL * stepX, CELL * stepY);
  const angles = cells.direction;
  const [orientation, period, quality] = [0, 1, 2].map(() => new Float32Array(mask.data.length));
  for (let y = 0, i = 0; y < mask.height; y++) {
    const row = Math.max(0, Math.min((y + 0.5) * stepY - 0.5, height - 1));
    const top = Math.min(Math.floor(row), height - 2);
    const down = row - top;
    for (let x = 0; x < mask.width; x++, i++) {
      if (mask.data[i] === 0) continue;
      const column = Math.max(0, Math.min((x + 0.5) * stepX - 0.5, width - 1));
      const left = Math.min(Math.floor(column), width - 2);
      const across = column - left;
      const at = top * width + left;
      const upper = angles[at] + across * turn(angles[at], angles[at + 1]);
      const lower = angles[at + width] + across * turn(angles[at + width], angles[at + width + 1]);
      const halfTurns = upper + down * turn(upper, lower);
      orientation[i] = Math.PI * (halfTurns - Math.floor(halfTurns));
      // Single precision may round up to pi.
      if (orientation[i] >= Math.PI) orientation[i] = 0;
      period[i] = blend(cells.period, at, width, across, down);
      quality[i] = blend(field.quality, at, width, across, down);
    }
  }
  return { orientation, period, quality };
}
