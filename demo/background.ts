import { type Remote, wrap } from "comlink";
import type { Work } from "./worker.ts";

/** A worker that does one job at a time. A new job ends the one under way, whose promise then never settles. */
export class Background {
  #worker?: Worker;
  #remote?: Remote<Work>;
  busy = false;

  async run<T>(job: (work: Remote<Work>) => Promise<T>): Promise<T> {
    if (this.busy) this.stop();
    const worker = (this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    this.#remote ??= wrap<Work>(worker);
    const crash = new Promise<never>((_, reject) => {
      worker.onerror = ({ message }) => {
        this.stop();
        reject(new Error(`The page's worker stopped: ${message ?? "its script could not be loaded"}`));
      };
    });
    this.busy = true;
    try {
      return await Promise.race([job(this.#remote), crash]);
    } finally {
      this.busy = false;
    }
  }

  /** Ends the job under way, and frees all that the worker holds. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = this.#remote = undefined;
    this.busy = false;
  }
}
