/**
 * Pictures of ridge fields, enhancements, HOG cells and differences. Each is an RGB image, reduced if need be so that
 * it can be saved.
 *
 * @module
 */
export { type ColourMap, colourOf, paintMap } from "./colour_map.ts";
export { differencePicture } from "./difference.ts";
export { comparePicture, directionPicture, directionStrokes, type Stroke } from "./direction.ts";
export {
  type EnhancementMaps,
  type EstimateMaps,
  fieldOfEnhancement,
  fieldOfEstimate,
  type RidgeField,
} from "./field.ts";
export { type HogBlocks, hogPicture } from "./hog.ts";
export { periodMap, periodPicture, qualityMap, qualityPicture } from "./maps.ts";
