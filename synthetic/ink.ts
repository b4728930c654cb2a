// How skin leaves ink. Lengths are in ridge periods. The constants were chosen by eye.
import type { Point } from "./flow.ts";
import type { PrintSettings } from "./options.ts";
import { ease, length, randomTexture } from "./texture.ts";

/** The ink at a place, from 0 to 1, given the ridge count there and the depth inside the finger's outline. */
export type Ink = (x: number, y: number, count: number, depth: number) => number;

/** A slightly bent cut that narrows to its ends. The function gives the share of the ink that it leaves. */
function randomScar(centre: Point, random: () => number): (x: number, y: number) => number {
  const angle = Math.PI * random();
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const reach = 4 + 5 * random();
  const bow = 2 * (random() - 0.5);
  const halfWidth = 0.3 + 0.2 * random();
  return (x, y) => {
    const along = ((x - centre.x) * cos + (y - centre.y) * sin) / reach;
    if (Math.abs(along) >= 1) return 1;
    const across = (y - centre.y) * cos - (x - centre.x) * sin - bow * along * along;
    return ease(Math.abs(across) / (halfWidth * Math.sqrt(1 - along * along)) - 0.4);
  };
}

/** `radii` is half the finger's width and height. */
export function randomInk({ noise, dry, wet, scars }: PrintSettings, radii: Point, random: () => number): Ink {
  const texture = randomTexture(random);
  // Somewhere well inside the finger. The dry and the wet patch lie opposite each other, so both always show.
  const around = (angle: number, far: number): Point => ({
    x: far * radii.x * Math.cos(angle),
    y: far * radii.y * Math.sin(angle),
  });
  const bearing = 2 * Math.PI * random();
  const [dryCentre, wetCentre] = [around(bearing, 0.45), around(bearing + Math.PI, 0.45)];
  const cuts = Array.from({ length: scars }, () => randomScar(around(2 * Math.PI * random(), 0.7 * random()), random));
  const patch = (centre: Point, x: number, y: number): number =>
    ease(1.25 - 1.3 * length((x - centre.x) / radii.x, (y - centre.y) / radii.y));
  const roughness = Math.sqrt(noise);

  return (x, y, count, depth) => {
    const blotch = texture(0.3 * x + 40, 0.3 * y);
    const coarse = texture(1.5 * x, 1.5 * y + 40);
    const fine = texture(3.3 * x + 70, 3.3 * y + 70);
    const dryness = dry && dry * ease(0.2 + 0.8 * patch(dryCentre, x, y) + 0.3 * blotch);
    const wetness = wet && wet * ease(patch(wetCentre, x, y) - 0.3 * blotch);
    const contact = ease(depth / 1.2);
    const wave = Math.cos(2 * Math.PI * count);
    const ragged = (0.45 * roughness + 0.5 * dryness + 0.2 * wetness) * (coarse + 0.7 * fine);
    const pressure = 0.1 + 0.25 * roughness * blotch + 0.95 * wetness - 0.8 * dryness - 0.5 * (1 - contact);
    const ridge = ease(0.5 + (wave + ragged + pressure) / 1.7);
    const pore = roughness * ease(4 * fine - 2.2) * ease(3 * wave - 2);
    let ink = ridge * (1 - 0.9 * pore) * (1 - 0.5 * dryness) * (1 - 0.15 * roughness * (1 - coarse));
    ink += 0.45 * wetness * (1 - ink);
    for (const cut of cuts) ink *= cut(x + 0.1 * coarse, y + 0.1 * fine);
    return ink * ease(depth / 0.6);
  };
}
