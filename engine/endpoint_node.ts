import type { Endpoint } from "comlink";
import type { MessagePort, Transferable, Worker } from "node:worker_threads";

/** A Node worker or port, as Comlink wants one. */
export function endpointOf(port: Worker | MessagePort): Endpoint {
  const events = new EventTarget();
  port.on("message", (data) => events.dispatchEvent(Object.assign(new Event("message"), { data })));
  return Object.assign(events, {
    postMessage: (message: unknown, transfer?: unknown[]) => port.postMessage(message, transfer as Transferable[]),
  });
}
