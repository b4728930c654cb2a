import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the built files work in any folder of any server.
  base: "./",
  // The worker loads each decoder when its format turns up, which needs a module worker.
  worker: { format: "es" },
  // Packages that only the worker imports would be found late, and the page would reload as a file is opened.
  optimizeDeps: { entries: ["main.ts", "worker.ts"] },
});
