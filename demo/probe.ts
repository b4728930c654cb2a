// The inspected window: it follows the pointer, and rests where it was last clicked or moved by key.
import type { Image } from "../browser.ts";
import type { WindowSize } from "../core/estimate_plan.ts";
import { type EstimateSettings, estimateSettings, windowStart } from "../reference/mod.ts";
import { byId, clamp } from "./dom.ts";
import { inspect } from "./inspector.ts";

type Place = readonly [x: number, y: number];

const ARROWS: Readonly<Record<string, Place>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const stage = byId("stage");
const zoom = byId<HTMLSelectElement>("zoom");
let subject: { print: Image; settings: EstimateSettings } | undefined;
let rest: Place = [0, 0];

function look([x, y]: Place): void {
  if (!subject) return;
  const { print, settings } = subject;
  const [left, top] = [windowStart(x, print.width, settings), windowStart(y, print.height, settings)];
  Object.assign(byId("probe").style, {
    left: `${(100 * left) / print.width}%`,
    top: `${(100 * top) / print.height}%`,
    width: `${(100 * settings.window) / print.width}%`,
    height: `${(100 * settings.window) / print.height}%`,
  });
  inspect(print, left, top, settings);
}

/** Leaves the window at a place, and centres a zoomed view on it. */
function settle([x, y]: Place): void {
  if (!subject) return;
  const { width, height } = subject.print;
  rest = [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
  const inView = 1 / Number(zoom.value);
  stage.style.setProperty("--zoom", zoom.value);
  stage.style.setProperty("--left", String(clamp(rest[0] / width - inView / 2, 0, 1 - inView)));
  stage.style.setProperty("--top", String(clamp(rest[1] / height - inView / 2, 0, 1 - inView)));
  look(rest);
}

function placeOf({ clientX, clientY }: MouseEvent): Place {
  const { left, top, width, height } = byId("sheet").getBoundingClientRect();
  const size = subject?.print ?? { width, height };
  return [Math.floor(((clientX - left) / width) * size.width), Math.floor(((clientY - top) / height) * size.height)];
}

/** Turns to a print. A new one is first looked at in `start`. */
export function probePrint(print: Image, window: WindowSize, start: Place): void {
  const isNew = print !== subject?.print;
  subject = { print, settings: estimateSettings({ window }) };
  byId("probe").hidden = false;
  if (isNew) zoom.value = "1";
  settle(isNew ? start : rest);
}

export function startProbe(): void {
  zoom.addEventListener("change", () => settle(rest));
  stage.addEventListener("pointermove", (event) => look(placeOf(event)));
  stage.addEventListener("pointerleave", () => look(rest));
  stage.addEventListener("click", (event) => settle(placeOf(event)));
  stage.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || !subject || event.altKey || event.metaKey) return;
    event.preventDefault();
    const step = event.shiftKey ? subject.settings.window : subject.settings.window / 8;
    settle([rest[0] + step * arrow[0], rest[1] + step * arrow[1]]);
  });
}
