// The examples of the README, the docs and the JSDoc. One that cannot run is fenced as "ts ignore" or "sh ignore".
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { run, sourceFiles, writeSamples } from "./consumer.ts";

export interface Example {
  /** Its file and line. */
  readonly place: string;
  readonly language: string;
  readonly code: string;
}

function examplesOf(path: string): Example[] {
  const source = readFileSync(path, "utf8");
  const text = path.endsWith(".ts") ? source.replace(/^ *\* ?/gm, "") : source;
  return [...text.matchAll(/^ *```(ts|sh)\n([^]*?)^ *```/gm)].flatMap(({ 1: language, 2: body, index }) => {
    const lines = body.replaceAll("\\\n", "").split("\n");
    const code = language === "ts" ? body : lines.filter((line) => /^ *(npx )?ridgekit\b/.test(line)).join("\n");
    return code ? [{ place: `${path}:${text.slice(0, index).split("\n").length}`, language, code }] : [];
  });
}

export function findExamples(): Example[] {
  return sourceFiles()
    .filter((path) => /^(README\.md|docs\/.*\.md|(?!test\/).*\.ts)$/.test(path))
    .flatMap(examplesOf);
}

/** Runs an example in a new folder of sample images, within a project that has installed the package. */
export async function runExample(project: string, { language, code }: Example): Promise<void> {
  const folder = mkdtempSync(join(project, "example-"));
  await writeSamples(folder);
  if (language === "sh") return void run(folder, "bash", "-e", "-c", code);
  writeFileSync(join(folder, "example.js"), transformSync(code, { loader: "ts" }).code);
  run(folder, process.execPath, "example.js");
}
