// A spiral in the ridge count starts one more ridge (Larkin and Fletcher's model of a minutia). Spirals come in opposite
// pairs here, so that each pair's effect can end nearby. Lengths are in ridge periods.
import type { Flow, Point } from "./flow.ts";
import { ease, length } from "./texture.ts";

export interface Minutia extends Point {
  readonly type: "ending" | "bifurcation";
}

type Pair = readonly [Point, Point];

/** Minutiae are placed at least this far apart, and this far from a fold. Settling then moves each by up to 1/4. */
const SPACING = 2.5;
/** The two of a pair are from SPACING up to this far apart. */
const MAX_SPAN = 5;
/** A pair bends the ridges this far from its middle. */
export const REACH = 8;
/** The effect of the pairs fades out over this distance from a fold, where it would break the ridge. */
const FOLD_MARGIN = 2;
const TRIES_A_PAIR = 60;

/** What a pair adds to the ridge count at a place. It jumps by a whole ridge across the line between the two. */
function twist([a, b]: Pair, x: number, y: number): number {
  const ax = x - a.x;
  const ay = y - a.y;
  const bx = x - b.x;
  const by = y - b.y;
  const weight = ease((REACH - length(ax + bx, ay + by) / 2) / (REACH - 0.6 * MAX_SPAN));
  return weight && (weight * Math.atan2(ay * bx - ax * by, ax * bx + ay * by)) / (2 * Math.PI);
}

/** The ridge count at a place, with the minutiae of `pairs` in it. */
export function countWith(flow: Flow, pairs: readonly Pair[], x: number, y: number): number {
  let sum = 0;
  for (const pair of pairs) {
    if (Math.abs(pair[0].x + pair[1].x - 2 * x) < 2 * REACH) sum += twist(pair, x, y);
  }
  return flow.count(x, y) + (sum && sum * ease(flow.foldDistance(x, y) / FOLD_MARGIN));
}

/** Up to `count` pairs, fewer where there is no room. `somewhere` gives a random place, and `fits` judges one. */
export function scatterPairs(
  flow: Flow,
  count: number,
  { somewhere, fits, random }: { somewhere(): Point; fits(point: Point): boolean; random(): number },
): Pair[] {
  const pairs: Pair[] = [];
  const taken: Point[] = [];
  const isFree = (p: Point): boolean =>
    fits(p) && flow.foldDistance(p.x, p.y) > SPACING && taken.every(({ x, y }) => length(x - p.x, y - p.y) > SPACING);
  for (let tries = count * TRIES_A_PAIR; tries > 0 && pairs.length < count; tries--) {
    const a = somewhere();
    const angle = 2 * Math.PI * random();
    const span = SPACING + (MAX_SPAN - SPACING) * random();
    const at = (t: number): Point => ({ x: a.x + t * span * Math.cos(angle), y: a.y + t * span * Math.sin(angle) });
    if (![0, 1, 0.5].map(at).every(isFree)) continue;
    pairs.push([a, at(1)]);
    taken.push(a, at(1));
  }
  return pairs;
}

/** The count on the line that a spiral starts, which is whole on a ridge and a half in a valley, and the flow's slope. */
function startedLine(flow: Flow, pairs: readonly Pair[], { x, y }: Point, end: number): [number, Point] {
  const step = 1e-4;
  const here = flow.count(x, y);
  const slope = { x: (flow.count(x + step, y) - here) / step, y: (flow.count(x, y + step) - here) / step };
  const along = end === 0 ? step : -step;
  return [countWith(flow, pairs, x + along * slope.y, y - along * slope.x), slope];
}

/** Slides each spiral across the ridges until it starts a whole ridge or a whole valley, so that its type is plain. */
export function settle(flow: Flow, scattered: readonly Pair[]): { pairs: readonly Pair[]; minutiae: Minutia[] } {
  const pairs = scattered.map(([a, b]): [Point, Point] => [a, b]);
  // Neighbours disturb each other a little, hence a few rounds.
  for (let round = 0; round < 3; round++) {
    for (const pair of pairs) {
      pair.forEach((point, end) => {
        const [count, slope] = startedLine(flow, pairs, point, end);
        const shift = (Math.round(2 * count) / 2 - count) / (slope.x ** 2 + slope.y ** 2);
        pair[end] = { x: point.x + shift * slope.x, y: point.y + shift * slope.y };
      });
    }
  }
  const minutiae = pairs.flatMap((pair) =>
    pair.map((point, end): Minutia => {
      const [count] = startedLine(flow, pairs, point, end);
      return { ...point, type: Math.round(2 * count) % 2 === 0 ? "ending" : "bifurcation" };
    }),
  );
  return { pairs, minutiae };
}
