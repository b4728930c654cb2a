// The choice of backend, and the race between them.
import type { Image } from "../browser.ts";
import { Background } from "./background.ts";
import { byId, milliseconds, write } from "./dom.ts";
import type { BackendOffer, Settings } from "./worker.ts";

interface Lane extends BackendOffer {
  readonly row: HTMLElement;
  time?: number;
}

const racer = new Background();
const lanes: Lane[] = [];

function showLane({ row, label, missing, note }: Lane, time: string, remark = missing ?? note ?? ""): void {
  row.querySelector(".who")!.textContent = label;
  row.querySelector(".time")!.textContent = missing ? "Not available" : time;
  row.querySelector(".hint")!.textContent = remark;
}

/** Each bar's length is its backend's speed as a share of the fastest. */
function showSpeeds(): void {
  const best = Math.min(...lanes.map(({ time }) => time ?? Infinity));
  for (const { row, time } of lanes) row.style.setProperty("--speed", String(time ? best / time : 0));
}

/** Stops a race, and clears the times: they hold for one print only. */
export function resetRace(): void {
  if (racer.busy) racer.stop();
  for (const lane of lanes) {
    lane.time = undefined;
    showLane(lane, "");
  }
  showSpeeds();
  write("race", "Race them");
}

/** Times one backend after another, so that they do not compete for the processor. During a race, stops it. */
export async function toggleRace(print: Image, settings: Settings): Promise<void> {
  if (racer.busy) {
    racer.stop();
    for (const lane of lanes) if (lane.time === undefined) showLane(lane, "Stopped");
    return write("race", "Race them");
  }
  resetRace();
  write("race", "Stop");
  for (const lane of lanes.filter(({ missing }) => !missing)) {
    showLane(lane, "Running…");
    try {
      lane.time = await racer.run((work) => work.lap(print, { ...settings, backend: lane.backend }));
      showLane(lane, milliseconds(lane.time));
    } catch (error) {
      showLane(lane, "Failed", (error as Error).message);
    }
    showSpeeds();
  }
  racer.stop();
  write("race", "Race them");
}

/** Finds which backends work in this browser, and lists them. */
export async function listBackends(): Promise<void> {
  const scout = new Background();
  const backends = ["wasm", "gpu", "reference"] as const;
  const offers = await scout.run((work) => Promise.all(backends.map((backend) => work.offer(backend))));
  scout.stop();
  for (const offer of offers) {
    const option = Object.assign(new Option(offer.label, offer.backend), { disabled: Boolean(offer.missing) });
    byId("backend").append(option);
    const row = byId<HTMLTemplateElement>("lane").content.firstElementChild!.cloneNode(true) as HTMLElement;
    byId("lanes").append(row);
    lanes.push({ ...offer, row });
  }
  resetRace();
}
