// The module's exports. They take only pointers and numbers, since marshalling an array costs more than most kernels.
export { chooseContrast, divideDetail, findDetail, sumCells } from "./contrast";
export { chooseColumns, chooseWindow, estimateRow } from "./estimate";
export { blockRow, chooseBlocks } from "./hog_blocks";
export { chooseGradients, findGradients, finishCells, vote } from "./hog_cells";
export { matchedFilter, padForFilter } from "./matched_filter";
export { render } from "./render";
export {
  blendColourColumns,
  blendColumnsByAlpha,
  blendGrayColumns,
  chooseColumnTaps,
  halveGrayColumns,
  pointColumnTaps,
} from "./resize_columns";
export { blendRows, blendRowsByAlpha, blendRowsCoarsely, chooseRowTaps, isOpaqueRow } from "./resize_rows";
export { smqt } from "./smqt";

/** Where the kernels' own tables end, and the host's blocks may begin. */
export function heapBase(): usize {
  return __heap_base;
}
