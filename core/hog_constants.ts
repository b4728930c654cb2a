// Numbers in the definition of HOG. The AssemblyScript kernels import this file too.

/** Added to a block's length, so that a flat block gives zeros. */
export const HOG_EPSILON = 1e-5;
/** L2-Hys cuts values to this, and normalises again. */
export const HOG_CLIP = 0.2;
/** A gradient's parts run from -255 to 255, so |down * GRADIENTS + right| names it and its opposite, and no other. */
export const GRADIENTS = 511;
