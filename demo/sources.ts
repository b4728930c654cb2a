// The ways in which a print comes in: the file dialog, a drop, a paste, a sample, or a raw file once its size is given.
import { byId } from "./dom.ts";
import type { SampleName, Source } from "./worker.ts";

const samples = [...byId("samples").querySelectorAll("button")];

/** Marks the sample that is on show, if it is one. */
export function markSample(source: Source): void {
  for (const button of samples) button.ariaCurrent = String("sample" in source && source.sample === button.value);
}

export function watchSources(open: (source: Source) => void, complain: (error: Error) => void): void {
  let lastFile: File;
  const take = (files?: FileList | null): void => {
    if (!files?.length) return;
    if (files.length > 1) {
      return complain(
        new Error(
          `Those are ${files.length} files. The page takes one at a time; the ridgekit command takes whole folders.`,
        ),
      );
    }
    lastFile = files[0];
    open({ file: lastFile });
  };

  const input = byId<HTMLInputElement>("file");
  input.addEventListener("change", () => {
    take(input.files);
    // Or choosing the same file again would not count as a change.
    input.value = "";
  });
  addEventListener("paste", (event) => take(event.clipboardData?.files));

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    take(event.dataTransfer?.files);
  });

  for (const button of samples) button.addEventListener("click", () => open({ sample: button.value as SampleName }));

  byId("raw").addEventListener("submit", (event) => {
    event.preventDefault();
    const [width, height] = ["raw-width", "raw-height"].map((id) => byId<HTMLInputElement>(id).valueAsNumber);
    open({ file: lastFile, raw: { width, height } });
  });
}
