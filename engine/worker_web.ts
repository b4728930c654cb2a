// The entry of a browser's worker. The build bundles it into text, so that no bundler has to know about it.
import { expose } from "comlink";
import { wasmBackend } from "../assembly/host/backend.ts";
import { server } from "./worker.ts";

expose(server(async (setup) => wasmBackend((setup as { module: WebAssembly.Module }).module)));
