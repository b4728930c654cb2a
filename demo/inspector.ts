// Shows the estimator's steps for one window, as the reference works them out.
import type { Image } from "../browser.ts";
import { fieldOfEstimate, paintMap } from "../pictures/mod.ts";
import { analyseWindow, cutWindow, type EstimateSettings, powerAt, type WindowAnalysis } from "../reference/mod.ts";
import { freshCanvas, toImageData, write } from "./dom.ts";

/** The spectrum's colours span this many powers of ten below its greatest bin. */
const DECADES = 4;
/** The side of the drawing of the peaks, in pixels. */
const SIDE = 256;

function show(id: string, image: Image): void {
  freshCanvas(id, image.width, image.height).putImageData(toImageData(image), 0, 0);
}

function drawSpectrum({ spectrum }: WindowAnalysis): void {
  const { n, power } = spectrum;
  const size = { width: n, height: n };
  const greatest = Math.max(...power) || 1;
  const valueAt = (i: number): number =>
    Math.log10(powerAt(spectrum, (i % n) - n / 2, Math.floor(i / n) - n / 2) / greatest);
  show("spectrum", paintMap({ ...size, low: -DECADES, high: 0, valueAt }, size));
}

/** The band that is searched, and a disc for each peak and its mirror image, with an area that follows its power. */
function drawPeaks({ peaks, dominant }: WindowAnalysis, { window: n, minRadius2, maxRadius2 }: EstimateSettings): void {
  const pen = freshCanvas("peaks", SIDE, SIDE);
  const disc = (x: number, y: number, radius: number, colour: string): void => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc((SIDE / n) * (x + (n + 1) / 2), (SIDE / n) * (y + (n + 1) / 2), radius, 0, 2 * Math.PI);
    pen.fill();
  };
  disc(0, 0, SIDE, "#141a22");
  disc(0, 0, (SIDE / n) * Math.sqrt(maxRadius2), "#2a3648");
  disc(0, 0, (SIDE / n) * Math.sqrt(minRadius2), "#141a22");
  const greatest = Math.max(...peaks.map(({ power }) => power));
  for (const peak of peaks) {
    const radius = Math.max((SIDE / 18) * Math.sqrt(peak.power / greatest), 1.5);
    for (const sign of [1, -1]) disc(sign * peak.kx, sign * peak.ky, radius, peak === dominant ? "#ff9f1c" : "#b9c6d6");
  }
}

function writeReading({ wave }: WindowAnalysis): void {
  const [omegaX, omegaY, quality] = [wave.omegaX, wave.omegaY, wave.quality].map((value) => Float32Array.of(value));
  const { orientation, period } = fieldOfEstimate({ width: 1, height: 1, omegaX, omegaY, quality });
  write("window-direction", period[0] ? `${Math.round((orientation[0] * 180) / Math.PI) % 180}°` : "–");
  write("window-period", period[0] ? `${period[0].toFixed(1)} px` : "–");
  write("window-quality", wave.quality.toFixed(2));
}

/** Shows the window whose top left pixel is (`left`, `top`). */
export function inspect(print: Image, left: number, top: number, settings: EstimateSettings): void {
  const { window: n, levels } = settings;
  if (print.width < n || print.height < n) {
    for (const id of ["window", "codes", "spectrum", "peaks"]) freshCanvas(id, 1, 1);
    for (const id of ["window-direction", "window-period", "window-quality"]) write(id, "–");
    return write("window-note", `The image is smaller than a window of ${n}×${n} pixels.`);
  }
  const window: Image = { data: cutWindow(print, left, top, n), width: n, height: n, channels: 1 };
  const analysis = analyseWindow(window.data, settings);
  show("window", window);
  show("codes", { ...window, data: analysis.codes.map((code) => (255 * code) / (2 ** levels - 1)) });
  drawSpectrum(analysis);
  drawPeaks(analysis, settings);
  writeReading(analysis);
  const verdict = analysis.wave.peak
    ? `The strongest peak in the ring gives the ridges, and its share of the power the quality.`
    : "No peak lies in the ring of ridge periods.";
  write("window-note", `${n}×${n} pixels from (${left}, ${top}). ${verdict}`);
}
