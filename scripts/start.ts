// `npm start`: enhances the synthetic sample, as `ridgekit enhance out/sample.png -o out/enhanced.png --compare` does.
import { run } from "../cli/run.ts";
import { save } from "../cli/save.ts";
import { encodeImage } from "../io/mod.ts";
import { samplePrint } from "../synthetic/mod.ts";

save("out/sample.png", await encodeImage(samplePrint().image), { replace: true });
const flags = { output: "out/enhanced.png", compare: true, force: true, backend: "auto" } as const;
await run("enhance", ["out/sample.png"], flags);
if (!process.exitCode) console.log("Open out/enhanced.compare.png to see before, after and the ridge field.");
