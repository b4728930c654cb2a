import {
  BLOCK,
  FILTER_PITCH,
  FILTER_RADIUS,
  FILTER_TAPS,
  MID_GRAY,
  NO_FILTER,
  TAP_BITS,
} from "../core/enhance/constants.ts";
import { filterBank } from "../core/enhance/filter_bank.ts";
import type { Image } from "../core/image.ts";

/** Applies to each block the filter that `filters` names for it. Mid gray stands for zero, and lies all around. */
export function matchedFilter({ data, width, height }: Image, filters: Int32Array): Image {
  const bank = filterBank();
  const response = new Uint8Array(width * height).fill(MID_GRAY);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const filter = filters[Math.floor(y / BLOCK) * (width / BLOCK) + Math.floor(x / BLOCK)];
      if (filter === NO_FILTER) continue;
      const centre = filter * FILTER_TAPS + FILTER_RADIUS * FILTER_PITCH + FILTER_RADIUS;
      let sum = 0;
      for (let dy = Math.max(-FILTER_RADIUS, -y); dy <= Math.min(FILTER_RADIUS, height - 1 - y); dy++) {
        for (let dx = Math.max(-FILTER_RADIUS, -x); dx <= Math.min(FILTER_RADIUS, width - 1 - x); dx++) {
          sum += bank[centre + dy * FILTER_PITCH + dx] * (data[(y + dy) * width + x + dx] - MID_GRAY);
        }
      }
      response[y * width + x] = Math.max(0, Math.min(MID_GRAY + Math.round(sum / 2 ** TAP_BITS), 255));
    }
  }
  return { data: response, width, height, channels: 1 };
}
