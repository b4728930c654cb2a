// A bar chart of how many times as fast as its peer ridgekit was, in each comparison of this run.
const WIDTH = 860;
const LEFT = 470;
const ROW = 22;
const TOP = 52;
/** The scale is logarithmic, and covers these ratios. */
const TICKS = [0.25, 1, 4, 16, 64];
const [LEAST, MOST] = [0.2, 200];

const bars: { label: string; ratio: number }[] = [];

/** Adds a bar, if the peer could run. */
export function plot(label: string, ourMs: number, peerMs: number | undefined): void {
  if (peerMs !== undefined) bars.push({ label, ratio: peerMs / ourMs });
}

function xOf(ratio: number): number {
  return Math.round(LEFT + ((WIDTH - LEFT - 50) * Math.log(ratio / LEAST)) / Math.log(MOST / LEAST));
}

function text(x: number, y: number, anchor: string, words: string): string {
  const escaped = words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${escaped}</text>`;
}

export function chartSvg(title: string): string {
  const bottom = TOP + ROW * bars.length;
  const grid = TICKS.map(
    (tick) =>
      `<path d="M${xOf(tick)} ${TOP - 4}V${bottom}" stroke="${tick === 1 ? "#444" : "#ddd"}"/>` +
      text(xOf(tick), TOP - 9, "middle", `${tick}x`),
  );
  const rows = bars.map(({ label, ratio }, i) => {
    const [y, from, to] = [TOP + ROW * i, xOf(Math.min(ratio, 1)), xOf(Math.max(ratio, 1))];
    return (
      text(LEFT - 8, y + 15, "end", label) +
      `<rect x="${from}" y="${y + 3}" width="${to - from}" height="${ROW - 6}" fill="${ratio < 1 ? "#c2571a" : "#1f6fb2"}"/>` +
      text(to + 5, y + 15, "start", `${Number(ratio.toPrecision(ratio < 10 ? 2 : 3))}x`)
    );
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 10}" font-family="sans-serif" font-size="13">`,
    `<rect width="100%" height="100%" fill="white"/>`,
    `<g font-weight="bold">${text(10, 20, "start", title)}</g>`,
    ...grid,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
