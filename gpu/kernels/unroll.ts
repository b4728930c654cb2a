/** WGSL with `line(i)` written out for each i under `count`. */
export function unroll(count: number, line: (i: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, i) => line(i)).join(separator);
}
