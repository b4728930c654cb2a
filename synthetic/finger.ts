import { seededRandom } from "../core/random.ts";
import { type Flow, type Point, randomFlow, type Singularity } from "./flow.ts";
import { type Ink, randomInk } from "./ink.ts";
import { countWith, type Minutia, REACH, scatterPairs, settle } from "./minutiae.ts";
import { MAX_MINUTIAE, type PrintSettings } from "./options.ts";
import { length, randomTexture } from "./texture.ts";

/** A finger, free of any resolution: lengths are in ridge periods from its centre, with y pointing down. */
export interface Finger {
  readonly minutiae: readonly Minutia[];
  readonly singularities: readonly Singularity[];
  readonly ink: Ink;
  /** About how far a place lies inside the outline; negative outside. */
  depth(x: number, y: number): number;
  /** The ridge count as a function of place, quick but right only where `isNear(place, distance)` can hold. */
  countNear(isNear: (point: Point, distance: number) => boolean): Flow["count"];
}

/** Square periods for each minutia: about 35 on a flat impression. */
const AREA_A_MINUTIA = 32;
/** Minutiae keep this far inside the outline and the image, where they can be seen whole. */
const MARGIN = 2;

/** `isInView(place, margin)` says whether a place is that far inside the image. */
export function randomFinger(settings: PrintSettings, isInView: (point: Point, margin: number) => boolean): Finger {
  const { seed, width, height, period, coverage, pattern } = settings;
  const random = seededRandom(seed);
  const radii = { x: (coverage * width) / period / 2, y: (coverage * height) / period / 2 };
  const radius = Math.min(radii.x, radii.y);
  const texture = randomTexture(random);

  // Between an ellipse and a rectangle, narrower at the tip, with an uneven edge.
  const depth = (x: number, y: number): number => {
    const v = y / radii.y;
    const u = (x / radii.x) * (1.04 - 0.09 * Math.min(v, 1));
    const inside = radius * (1 - Math.sqrt(u * u + v * v - 0.3 * Math.min(u * u * v * v, 1)));
    return Math.abs(inside) > 3 ? inside : inside + (1 - Math.abs(inside) / 3) * 0.5 * texture(0.35 * x, 0.35 * y);
  };

  // A patch of a few ridges is part of a finger of ordinary size, not a tiny whole one.
  const plain = randomFlow(pattern, Math.max(radius, 10), random);
  const flow: Flow = {
    ...plain,
    // No real ridge is a perfect curve.
    count: (x, y) =>
      plain.count(x, y) + 0.3 * texture(0.16 * x + 50, 0.16 * y) * Math.min(1, plain.foldDistance(x, y) / 4),
  };
  // Its own stream, so that the faults do not move the minutiae, nor the minutiae the faults.
  const ink = randomInk(settings, radii, seededRandom(~seed));

  const view = length(width, height) / period / 2;
  const area = Math.min(Math.PI * radii.x * radii.y, (width * height) / period ** 2);
  const wanted = settings.minutiae ?? Math.min(area / AREA_A_MINUTIA, MAX_MINUTIAE);
  const scattered = scatterPairs(flow, Math.floor(wanted / 2), {
    somewhere: () => ({
      x: Math.min(radii.x, view) * (2 * random() - 1),
      y: Math.min(radii.y, view) * (2 * random() - 1),
    }),
    fits: (point) => depth(point.x, point.y) > MARGIN && isInView(point, MARGIN),
    random,
  });
  const { pairs, minutiae } = settle(flow, scattered);

  return {
    minutiae,
    singularities: flow.singularities.filter((point) => depth(point.x, point.y) > 0 && isInView(point, 0)),
    ink,
    depth,
    countNear(isNear) {
      const near = pairs.filter(([a, b]) => isNear({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, REACH));
      return (x, y) => countWith(flow, near, x, y);
    },
  };
}
