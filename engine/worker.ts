import { transfer } from "comlink";
import { type Reply, type Request, serve } from "../assembly/host/worker.ts";

/** Serves a request, and hands its outputs over without a copy. */
export async function serveAndTransfer(request: Request): Promise<Reply> {
  const reply = await serve(request);
  return transfer(
    reply,
    reply.outputs.map(({ buffer }) => buffer),
  );
}
