// The stored form of a folder of cases. It holds names and no paths, so it cannot point outside the folder.
import { isRecord, show } from "../core/check.ts";

export const MANIFEST = "manifest.json";
export const FORMAT = "ridgekit-conformance";
/** Raise this when the layout or a field's meaning changes, and keep reading the earlier ones. */
export const VERSION = 1;

export interface ArrayEntry {
  readonly shape: readonly number[];
  /** NumPy's name for the type. */
  readonly dtype: string;
}

export interface CaseEntry {
  readonly kernel: string;
  readonly name: string;
  readonly options: object;
  readonly input: ArrayEntry & { readonly dpi?: number };
  readonly outputs: Readonly<Record<string, ArrayEntry>>;
  readonly stages: Readonly<Record<string, ArrayEntry>>;
}

export interface Manifest {
  readonly format: typeof FORMAT;
  readonly version: number;
  /** What agreement means for each kernel, in words. */
  readonly rules: Readonly<Record<string, string>>;
  readonly cases: readonly CaseEntry[];
}

/** Where a case keeps a file, from the top of the folder. */
export function pathOf({ kernel, name }: Pick<CaseEntry, "kernel" | "name">, file: string): string {
  return `${kernel}/${name}/${file}`;
}

function checkName(name: unknown): void {
  if (typeof name === "string" && /^[\w-]+$/.test(name)) return;
  throw new Error(`a name must have only letters, digits, - and _, but is ${show(name)}`);
}

function checkManifest(manifest: Manifest): Manifest {
  if (manifest?.format !== FORMAT) throw new Error(`its format must be "${FORMAT}", but is ${show(manifest?.format)}`);
  if (manifest.version !== VERSION) {
    throw new Error(`its version is ${show(manifest.version)}, and this release of ridgekit reads version ${VERSION}`);
  }
  if (!Array.isArray(manifest.cases) || manifest.cases.length === 0) throw new Error("it lists no cases");
  for (const entry of manifest.cases as readonly CaseEntry[]) {
    const outputs = isRecord(entry?.outputs) ? Object.keys(entry.outputs) : [];
    [entry?.kernel, entry?.name, ...outputs].forEach(checkName);
    if (outputs.length === 0 || !isRecord(entry.options) || !isRecord(entry.input)) {
      throw new Error(`the case ${entry.name} must have options, an input and outputs`);
    }
  }
  return manifest;
}

/** Reads and checks a manifest. */
export function parseManifest(bytes: Uint8Array): Manifest {
  try {
    return checkManifest(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new Error(`Cannot use ${MANIFEST}: ${(cause as Error).message}`, { cause });
  }
}
