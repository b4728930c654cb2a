// The entry of a browser's worker. The build bundles it into text, so that no bundler has to know about it.
import { expose } from "comlink";
import { serveAndTransfer } from "./worker.ts";

expose(serveAndTransfer);
