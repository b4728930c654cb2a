// The WGSL of resize, written for each kind of job so that its loops unroll and its bytes have fixed places.
import type { Channels } from "../../core/image.ts";
import { COARSE_STEP, WEIGHT_BITS } from "../../core/resize_taps.ts";
import { unroll } from "./unroll.ts";

/** All that a shader's source depends on, besides its workgroup. */
export interface Variant {
  readonly channels: Channels;
  readonly coarse: boolean;
  readonly weightByAlpha: boolean;
  /** Whether source rows are whole words, and target rows whole groups of four pixels. */
  readonly aligned: boolean;
  /** Taps across and down in the single pass. Absent where there are two passes, which loop over any number. */
  readonly spans?: readonly [number, number];
}

/** The bindings and functions of every pass. */
export function header({ channels, weightByAlpha }: Variant): string {
  const alphas = channels === 2 ? "vec4u(bytes.y, 255, bytes.w, 255)" : "vec4u(bytes.www, 255)";
  return /* wgsl */ `
struct Params {
  width: u32, height: u32, pitch: u32, pitchWords: u32, columnSpan: u32, columnStride: u32, rowSpan: u32, rowStride: u32
}
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> source: array<u32>;

fn half(pair: u32, tap: u32) -> u32 { return (pair >> (16 * (tap & 1))) & 0xffff; }

// The word that starts \`shift\` bits into \`low\`. Multiplying shifts and adds in one step, and can shift by 32.
fn join(low: u32, high: u32, shift: u32) -> u32 { return (low >> shift) + high * (2u << (31 - shift)); }

// A word's four values, and the rounding of their weighted sums to 8 bits after the point.
fn values(word: u32) -> vec4u {
  let bytes = (vec4u(word) >> vec4u(0, 8, 16, 24)) & vec4u(255);
  return ${weightByAlpha ? `bytes * ${alphas}` : "bytes"};
}
fn blended(sums: vec4u) -> vec4u {
  const step = ${2 ** (WEIGHT_BITS - 8) * (weightByAlpha ? 255 : 1)}u;
  return (sums + step / 2) / step;
}`;
}

/** Statements that blend `spans` source pixels from `left` and `top` into `sums`, with weights `across0`, `down0`... */
export function blendFootprint({ channels, coarse, weightByAlpha, aligned, spans }: Variant): string {
  const [columns, rows] = spans!;
  const words = Math.ceil((columns * channels) / 4);
  const load = (row: number): string => {
    // Where rows are whole words, all but the row's start is the same for each, and the compiler works it out once.
    const place = aligned
      ? `let at${row} = (top + ${row}) * params.pitchWords + left * ${channels} / 4;
  let shift${row} = ((left * ${channels}) & 3) * 8;`
      : `let byte${row} = (top + ${row}) * params.pitch + left * ${channels};
  let at${row} = byte${row} >> 2; let shift${row} = (byte${row} & 3) * 8;`;
    // A footprint starts at most 3 bytes into a word.
    const loaded = channels === 4 ? words : Math.ceil((columns * channels + (channels === 2 ? 2 : 3)) / 4);
    const raw = (i: number): string => (i < loaded ? `raw${row}_${i}` : "0");
    const word = (i: number): string => (channels === 4 ? raw(i) : `join(${raw(i)}, ${raw(i + 1)}, shift${row})`);
    return `${place}
  ${unroll(loaded, (i) => `let ${raw(i)} = source[at${row} + ${i}];`)}
  ${unroll(words, (i) => `let word${row}_${i} = ${word(i)};`)}`;
  };
  // With weights of 8 bits, one multiplication serves two bytes.
  const twoAtOnce = (i: number, shift: number): string =>
    unroll(rows, (row) => `(down${row} / ${COARSE_STEP}) * ((word${row}_${i} >> ${shift}) & 0xff00ff)`, " + ");
  const blend = (i: number): string =>
    coarse && !weightByAlpha
      ? `let even${i} = ${twoAtOnce(i, 0)};
  let odd${i} = ${twoAtOnce(i, 8)};
  let row${i} = vec4u(even${i} & 0xffff, odd${i} & 0xffff, even${i} >> 16, odd${i} >> 16);`
      : `let row${i} = blended(${unroll(rows, (row) => `down${row} * values(word${row}_${i})`, " + ")});`;
  const value = (at: number): string => `row${at >> 2}[${at & 3}]`;
  const sum = (channel: number): string =>
    channel < channels ? unroll(columns, (tap) => `across${tap} * ${value(tap * channels + channel)}`, " + ") : "0";
  return `${unroll(rows, load)}
  ${unroll(words, blend)}
  let sums = vec4u(${unroll(4, sum, ", ")});`;
}

/** Statements that return a pixel's bytes, given its `sums`. */
export function finishPixel({ channels, weightByAlpha }: Variant): string {
  if (!weightByAlpha) return `return (sums + (1u << ${WEIGHT_BITS + 7})) >> vec4u(${WEIGHT_BITS + 8});`;
  return /* wgsl */ `let fine = sums >> vec4u(${WEIGHT_BITS});
  var divisors = vec4u(max(fine[${channels - 1}], 1));
  divisors[${channels - 1}] = 255 * 256;
  return (255 * fine + divisors / 2) / divisors;`;
}
