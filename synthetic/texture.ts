/** Smooth noise in [-1, 1] whose features are about one unit wide. */
export type Texture = (x: number, y: number) => number;

/** The lattice repeats after this many units, which the eye does not notice. A power of two. */
const SIDE = 128;

/** Random values on a lattice, eased between. It is a function of position, so every resolution samples the same one. */
export function randomTexture(random: () => number): Texture {
  const lattice = new Float32Array(SIDE * SIDE);
  for (let i = 0; i < lattice.length; i++) lattice[i] = 2 * random() - 1;
  return (x, y) => {
    // Turned by a 3-4-5 triangle, so that the lattice does not line up with the pixels.
    const u = 0.8 * x + 0.6 * y;
    const v = 0.8 * y - 0.6 * x;
    const column = Math.floor(u);
    const row = Math.floor(v);
    const left = column & (SIDE - 1);
    const right = (column + 1) & (SIDE - 1);
    const top = (row & (SIDE - 1)) * SIDE;
    const bottom = ((row + 1) & (SIDE - 1)) * SIDE;
    const across = ease(u - column);
    const above = lattice[top + left] + across * (lattice[top + right] - lattice[top + left]);
    const below = lattice[bottom + left] + across * (lattice[bottom + right] - lattice[bottom + left]);
    return above + ease(v - row) * (below - above);
  };
}

/** Rises smoothly from 0 to 1 as `t` does, and is flat outside. */
export function ease(t: number): number {
  return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
}

/** The length of a vector. `Math.hypot` guards against overflow, at many times the cost. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
