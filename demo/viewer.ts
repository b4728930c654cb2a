// The stack of pictures, its slider, and the switches of its layers.
import type { Size } from "../browser.ts";
import { colourOf } from "../pictures/mod.ts";
import { byId, cssColour, freshCanvas, write } from "./dom.ts";
import type { Bitmaps, Overlays, Pair } from "./layers.ts";

/** Layers that colour the print, and so cannot be read together. */
const TINTS = ["period", "quality"];

const switches = [...byId("layers").querySelectorAll("input")];
let periodRange: Overlays["periodRange"] = [0, 0];

function showChosenLayers(): void {
  for (const { value, checked } of switches) byId(value).hidden = !checked;
  const tint = TINTS.find((id) => !byId(id).hidden);
  byId("legend").hidden = tint === undefined;
  write("legend-low", tint === "period" ? `Period ${periodRange[0]}` : "Quality 0");
  write("legend-high", tint === "period" ? `${periodRange[1]} px` : "1");
}

function place(bitmaps: Bitmaps): void {
  for (const [id, bitmap] of Object.entries(bitmaps)) {
    freshCanvas(id, bitmap.width, bitmap.height).drawImage(bitmap, 0, 0);
    bitmap.close();
  }
}

/** Shows a print and its result, and clears the last one's overlays. */
export function showPair({ bitmaps }: Pair, { width, height }: Size): void {
  byId("frame").style.setProperty("--aspect", String(width / height));
  byId("layers").ariaBusy = "true";
  for (const { value } of switches) freshCanvas(value, 1, 1);
  place(bitmaps);
}

export function showOverlays(overlays: Overlays): void {
  place(overlays.bitmaps);
  periodRange = overlays.periodRange;
  byId("layers").ariaBusy = "false";
  showChosenLayers();
}

export function startViewer(): void {
  const split = byId<HTMLInputElement>("split");
  const moveSplit = (): void => byId("frame").style.setProperty("--split", String(split.valueAsNumber / 100));
  split.addEventListener("input", moveSplit);
  moveSplit();

  const stops = Array.from({ length: 9 }, (_, i) => cssColour(colourOf(i / 8)));
  byId("legend-bar").style.background = `linear-gradient(to right, ${stops})`;
  for (const input of switches) {
    input.addEventListener("change", () => {
      const rivals = switches.filter(
        (other) => other !== input && [input, other].every(({ value }) => TINTS.includes(value)),
      );
      for (const rival of rivals) rival.checked = false;
      showChosenLayers();
    });
  }
}
