export function chooseWindow(window: i32, levels: i32, minRadius2: i32, maxRadius2: i32): void {
  unreachable();
}
export function chooseColumns(width: i32, origin: i32, stride: i32, count: i32): void {
  unreachable();
}
export function estimateRow(pixels: usize, results: usize, mapBytes: usize): void {
  unreachable();
}
