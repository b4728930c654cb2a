// The entry of a worker in Node and Deno. The build bundles it into text, so that it needs no file or permission.
import { expose } from "comlink";
import { parentPort } from "node:worker_threads";
import { endpointOf } from "./endpoint_node.ts";
import { serveAndTransfer } from "./worker.ts";

expose(serveAndTransfer, endpointOf(parentPort!));
