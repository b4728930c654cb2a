import type { OutputFormat } from "../io/mod.ts";
import { Background } from "./background.ts";
import { byId, write } from "./dom.ts";
import { probePrint, startProbe } from "./probe.ts";
import { listBackends, resetRace, toggleRace } from "./race.ts";
import { markSample, watchSources } from "./sources.ts";
import { showOverlays, showPair, startViewer } from "./viewer.ts";
import type { Print, Result, Settings, Source } from "./worker.ts";

const enhancer = new Background();
const saver = new Background();

/** A print that was asked for and is not on show yet. A change of settings meanwhile must not lose it. */
let wanted: Source | undefined = { sample: "loop" };
let shown: { print: Print; result: Result } | undefined;
let lastDownload = "";

function settings(): Settings {
  const [binary, invert] = ["binary", "invert"].map((id) => byId<HTMLInputElement>(id).checked);
  return { backend: byId<HTMLSelectElement>("backend").value as Settings["backend"], binary, invert };
}

function complain({ message }: Error): void {
  byId("problem").hidden = false;
  byId("raw-offer").hidden = !/raw pixels/.test(message);
  write("error", message);
  byId("problem").scrollIntoView({ block: "nearest" });
}

function setBusy(busy: boolean): void {
  byId("viewer").ariaBusy = String(busy);
  for (const id of ["download", "race"]) byId<HTMLButtonElement>(id).disabled = busy || !shown;
}

function show(print: Print, result: Result): void {
  const { width, height } = print.image;
  shown = { print, result };
  showPair(result, print.image);
  probePrint(print.image, result.window, result.clearPlace);
  markSample(print.source);
  write("name", print.name);
  write("score", `${Math.round(result.score)} / 100`);
  write("ridge-period", result.hasRidges ? `${result.ridgePeriod.toFixed(1)} px` : "–");
  write("size", `${width}×${height}`);
  const outcome = result.hasRidges ? `Enhanced on ${result.engine}.` : "No ridges were found in this image.";
  write("status", print.pages > 1 ? `${outcome} This is the first of the file's ${print.pages} pages.` : outcome);
}

/** Enhances the wanted print, or else the one on show, with the current settings. A failure leaves the last result. */
async function refresh(): Promise<void> {
  if (!wanted && !shown) return;
  byId("problem").hidden = true;
  resetRace();
  setBusy(true);
  write("status", "Working…");
  try {
    await enhancer.run(async (work) => {
      const print = wanted ? await work.open(wanted) : shown!.print;
      show(print, await work.enhance(print.image, settings()));
      wanted = undefined;
      setBusy(false);
      showOverlays(await work.overlays());
    });
  } catch (error) {
    complain(error as Error);
    write("status", shown ? `Still showing the last result, for ${shown.print.name}.` : "");
  }
  wanted = undefined;
  setBusy(false);
}

async function download({ print, result }: NonNullable<typeof shown>): Promise<void> {
  const format = byId<HTMLSelectElement>("format").value as OutputFormat;
  const bytes = await saver.run((work) => work.encode(result.image, { format }));
  const link = document.createElement("a");
  // The last link is kept until now, since nothing tells when the browser has finished with it.
  URL.revokeObjectURL(lastDownload);
  link.href = lastDownload = URL.createObjectURL(new Blob([bytes as BlobPart]));
  link.download = `${print.name.replace(/\.[^.]+$/, "")}-enhanced.${format}`;
  link.click();
}

startViewer();
startProbe();
watchSources((source) => {
  wanted = source;
  refresh();
}, complain);
for (const id of ["backend", "binary", "invert"]) byId(id).addEventListener("change", refresh);
byId("download").addEventListener("click", () => download(shown!).catch(complain));
byId("race").addEventListener("click", () => toggleRace(shown!.print.image, settings()));
listBackends().catch(complain);
refresh();
