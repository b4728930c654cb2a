// Ridges are the whole-number contours of one function, the ridge count. Lengths are in ridge periods, from the
// finger's centre, with y pointing down. The shapes' constants were chosen by eye.
import { length } from "./texture.ts";

export const PATTERNS = ["arch", "loop", "whorl"] as const;
export type Pattern = (typeof PATTERNS)[number];

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Singularity extends Point {
  readonly type: "core" | "delta";
}

export interface Flow {
  readonly singularities: readonly Singularity[];
  /** How many ridges lie between a place and the core. */
  count(x: number, y: number): number;
  /** The distance to the nearest line on which the count turns back. */
  foldDistance(x: number, y: number): number;
}

/** The distance to a line that leaves `start` at `angle` and then bends, by `bend` radians a period at first. */
function ray(start: Point, angle: number, bend: number, reach = Infinity): (x: number, y: number) => number {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (x, y) => {
    const along = (x - start.x) * cos + (y - start.y) * sin;
    const across = (y - start.y) * cos - (x - start.x) * sin;
    if (along <= 0) return length(along, across);
    // A hyperbola, which straightens out again however large the finger is.
    const turn = bend * along;
    const root = Math.sqrt(1 + 2 * turn * turn);
    const offset = across - (turn * along) / (1 + root);
    return length(Math.max(along - reach, 0), offset / length(1, turn / root));
  };
}

function arch(radius: number, random: () => number): Flow {
  const summit = 0.2 * radius * (random() - 0.5);
  const rise = radius * (0.4 + 0.15 * random());
  return {
    singularities: [],
    count(x, y) {
      const lift = 0.5 - 0.5 * Math.tanh((y / radius - 0.55) * 1.1);
      const spread = (x - summit) / (radius * (0.75 - 0.15 * Math.tanh(y / radius)));
      return 1.05 * y + rise * lift * (1 - (1.6 * spread * spread) / (1 + spread * spread));
    },
    foldDistance: () => Infinity,
  };
}

/** Ridges circle a spine out to the deltas. Beyond those, they also follow the arm that leaves each delta. */
function recurving(pattern: "loop" | "whorl", radius: number, random: () => number): Flow {
  const side = random() < 0.5 ? -1 : 1;
  const isLoop = pattern === "loop";
  const core = { x: isLoop ? 0.05 * radius : 0, y: -radius * (0.1 + 0.15 * random()) };
  const spine = isLoop
    ? ray(core, 1.85 + 0.2 * random(), 0.9 / radius)
    : ray(core, 1.4 + 0.3 * random(), 0, 0.17 * radius);
  const deltas = (isLoop ? [0.4] : [0.56, -0.56]).map((x) => ({
    x: radius * (x + 0.1 * (random() - 0.5)),
    y: core.y + radius * ((isLoop ? 0.62 : 0.5) + 0.12 * random()),
  }));
  const arms = deltas.map((delta) =>
    ray(delta, delta.x > 0 ? 0.95 : Math.PI - 0.95, (-0.9 * Math.sign(delta.x)) / radius),
  );
  // The ridge through the deltas is drawn out to a corner at each, by just enough that its count is whole.
  const cornerWidth = 0.3 * radius;
  const rim = Math.max(1, Math.floor(Math.min(...deltas.map(({ x, y }) => spine(x, y))) - 0.2 * cornerWidth));
  const corners = deltas.map(({ x, y }) => spine(x, y) - rim);
  return {
    singularities: [
      { x: side * core.x, y: core.y, type: "core" },
      ...deltas.map(({ x, y }) => ({ x: side * x, y, type: "delta" as const })),
    ],
    count(sidedX, y) {
      const x = side * sidedX;
      const distance = spine(x, y);
      let inner = distance;
      for (let i = 0; i < deltas.length; i++) {
        const fade = Math.max(0, 1 - length(x - deltas[i].x, y - deltas[i].y) / (3 * cornerWidth));
        inner -= corners[i] * fade * fade * fade * Math.min(1, distance / rim);
      }
      if (inner <= rim) return inner;
      const arm = isLoop ? arms[0](x, y) : softMinimum(arms[0](x, y), arms[1](x, y));
      return rim + softMinimum(inner - rim, arm);
    },
    foldDistance: (x, y) =>
      Math.min(spine(side * x, y), arms[0](side * x, y), isLoop ? Infinity : arms[1](side * x, y)),
  };
}

/** Equals the smaller of two distances where that is small, and rounds the corner where they are alike. */
function softMinimum(a: number, b: number): number {
  return (a * b) / (Math.sqrt(a * a + b * b - 0.8 * a * b) + Number.EPSILON);
}

/** The ridge flow of a finger that is `radius` periods from its centre to its side. */
export function randomFlow(pattern: Pattern, radius: number, random: () => number): Flow {
  return pattern === "arch" ? arch(radius, random) : recurving(pattern, radius, random);
}
