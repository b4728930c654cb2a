// Numbers in the definition of the enhancement kernels. The AssemblyScript kernels import this file too.

/** The side of the squares of working pixels that the ridge field describes. */
export const CELL = 8;
/** The side of the squares of working pixels that share one matched filter. */
export const BLOCK = 4;
/** The gray that stands for zero in an image of signed values. */
export const MID_GRAY = 128;

/** Brightness is the mean of a square a little wider than a ridge and a valley. */
export const MEAN_RADIUS = 4;
/** One over that square's area, in 15-bit fixed point. */
export const MEAN_WEIGHT = 405;
/** Amplitude is the mean size of the detail in a square two periods wide. */
export const AMPLITUDE_RADIUS = 7;
export const AMPLITUDE_AREA = 225;
/** Detail as large as the amplitude becomes this many grays. */
export const CONTRAST_GAIN = 50;
export const MAX_CONTRAST = 127;

/** A filter has 15 rows of 15 taps, and a zero after each row to fill two vectors. */
export const FILTER_RADIUS = 7;
export const FILTER_PITCH = 16;
export const FILTER_TAPS = 240;
/** Bits after the point in a tap. */
export const TAP_BITS = 15;
/** The choice of filter for a block that is off the finger. */
export const NO_FILTER = -1;

/** A response of this many grays is full black or white. The rest of the range is headroom for interpolation. */
export const FULL_RESPONSE = 64;
/** The depth at the edge of the mask, and how much deeper the fade ends. */
export const EDGE_DEPTH = 32;
export const FADE_DEPTH = 128;
