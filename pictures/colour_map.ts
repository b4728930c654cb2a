import { checkSize, type Image, type Size } from "../core/image.ts";
import { blank, type Colour, paste, reduction } from "./canvas.ts";
import { cellsAlong } from "./field.ts";
import { drawLabel } from "./numerals.ts";

/** Nine even steps of viridis (van der Walt and Smith, CC0), whose lightness rises evenly, for colour-blind eyes too. */
const VIRIDIS = [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];
/** A map is enlarged to at least this width, which its legend needs. */
const MIN_WIDTH = 256;

/** A grid of numbers and the range that its colours span. */
export interface ColourMap extends Size {
  readonly low: number;
  readonly high: number;
  /** Written after the legend's last number. */
  readonly unit?: "px";
  /** NaN leaves a cell without colour. */
  valueAt(cell: number): number;
}

/** The colour of a value that lies `share` of the way from a map's `low` to its `high`. */
export function colourOf(share: number): Colour {
  const place = Math.min(Math.max(share, 0), 1) * (VIRIDIS.length - 1);
  const step = Math.min(Math.floor(place), VIRIDIS.length - 2);
  const channel = (shift: number): number => {
    const [from, to] = [(VIRIDIS[step] >> shift) & 255, (VIRIDIS[step + 1] >> shift) & 255];
    return Math.round(from + (place - step) * (to - from));
  };
  return [channel(16), channel(8), channel(0)];
}

/** Colours a map at any size, with no legend. Cells without colour are white, or transparent with four channels. */
export function paintMap(map: ColourMap, { width, height }: Size, channels: 3 | 4 = 3): Image {
  const palette = Uint8Array.from(Array.from({ length: 256 }, (_, level) => colourOf(level / 255)).flat());
  const data = new Uint8Array(channels * width * height).fill(channels === 3 ? 255 : 0);
  const [columns, rows] = [cellsAlong(width, map.width), cellsAlong(height, map.height)];
  const gain = 255 / (map.high - map.low || 1);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += channels) {
      const value = map.valueAt(rows[y] * map.width + columns[x]);
      if (Number.isNaN(value)) continue;
      const entry = 3 * (Math.min(Math.max((value - map.low) * gain + 0.5, 0), 255) | 0);
      data[at] = palette[entry];
      data[at + 1] = palette[entry + 1];
      data[at + 2] = palette[entry + 2];
      if (channels === 4) data[at + 3] = 255;
    }
  }
  return { data, width, height, channels };
}

/** A colour bar with its lowest, middle and highest numbers. */
function legend({ low, high, unit }: ColourMap, { width, height }: Size): Image {
  // One measure for the margins, the bar and the digits, which grows with the picture.
  const em = Math.max(11, Math.round(Math.min(width, height) / 36));
  const picture = blank({ width, height: 4 * em });
  const bar = { width: width - 2 * em, height: em };
  paste(picture, paintMap({ width: 256, height: 1, low: 0, high: 255, valueAt: (cell) => cell }, bar), em, em);
  for (const align of [0, 0.5, 1]) {
    const value = Number((low + align * (high - low)).toPrecision(3));
    const number = value !== 0 && Math.abs(Math.log10(Math.abs(value))) > 3 ? value.toExponential(1) : String(value);
    const text = align === 1 && unit ? `${number} ${unit}` : number;
    drawLabel(picture, { text, x: em + align * bar.width, top: 2.5 * em, height: em, align });
  }
  return picture;
}

/** A map at `size` above its legend. It is enlarged if small, and reduced if a row of `panels` could not be saved. */
export function mapPicture(map: ColourMap, size: Size, panels = 1): Image {
  checkSize(size, "picture");
  const zoom = Math.ceil(MIN_WIDTH / Math.max(size.width, size.height)) / reduction(size, panels);
  const drawn = { width: Math.ceil(zoom * size.width), height: Math.ceil(zoom * size.height) };
  const key = legend(map, { ...drawn, width: Math.max(drawn.width, MIN_WIDTH) });
  const picture = blank({ width: key.width, height: drawn.height + key.height });
  paste(picture, paintMap(map, drawn), (key.width - drawn.width) >> 1, 0);
  paste(picture, key, 0, drawn.height);
  return picture;
}
