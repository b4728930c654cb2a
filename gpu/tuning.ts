import type { Backend } from "../core/backend.ts";
import { isRecord, show } from "../core/check.ts";
import { GpuBackend } from "./backend.ts";
import type { Shape } from "./recorder.ts";
import { TUNABLE_KERNELS } from "./tuning_kernels.ts";

const VERSION = 1;
/** A software adapter gets images with sides this many times shorter, or its sweep would take many minutes. */
const SOFTWARE_SHRINK = 20;

/** One row of a sweep. */
export interface ShapeTiming {
  readonly kernel: string;
  readonly shape: Shape;
  /** Device time for the task that the kernel is part of, without transfers. */
  readonly milliseconds: number;
}

/** The fastest workgroup shapes on one adapter. It is plain JSON. */
export interface TuningProfile {
  readonly version: number;
  readonly adapter: string;
  /** By kernel. A kernel that is left out keeps its default. */
  readonly shapes: Readonly<Record<string, Shape>>;
  /** The sweep that chose them, with each kernel's default first. Loading a profile ignores it. */
  readonly timings?: readonly ShapeTiming[];
}

function gpuOf(backend: Backend, what: string): GpuBackend {
  if (backend instanceof GpuBackend) return backend;
  throw new Error(`${what} is for the gpu backend, but the backend in use is ${backend.name}`);
}

/** Times every candidate shape of every kernel, and leaves the backend using the fastest. */
export async function tune(anyBackend: Backend): Promise<Required<TuningProfile>> {
  const backend = gpuOf(anyBackend, "Tuning");
  const shapes: Record<string, Shape> = {};
  const timings: ShapeTiming[] = [];
  const before = backend.shapes;
  try {
    for (const [kernel, { candidates, trial }] of Object.entries(TUNABLE_KERNELS)) {
      const time = trial(backend.gpu.software ? SOFTWARE_SHRINK : 1);
      // An idle GPU has a slow clock, which would count against the first candidate.
      await time(backend);
      const rows: ShapeTiming[] = [];
      for (const shape of candidates) {
        backend.shapes = { ...shapes, [kernel]: shape };
        rows.push({ kernel, shape: [...shape], milliseconds: await time(backend) });
      }
      shapes[kernel] = rows.reduce((best, row) => (row.milliseconds < best.milliseconds ? row : best)).shape;
      timings.push(...rows);
    }
  } finally {
    backend.shapes = before;
  }
  const profile = { version: VERSION, adapter: backend.gpu.adapter, shapes, timings };
  applyProfile(backend, profile);
  return profile;
}

function refuse(fault: string): never {
  throw new RangeError(`The tuning profile ${fault}; make a new one with \`ridgekit tune\` or engine.tune()`);
}

/** Only candidates are accepted, since only they are known to be right and within a device's limits. */
function checkShape(kernel: string, shape: unknown): Shape {
  if (!Object.hasOwn(TUNABLE_KERNELS, kernel)) {
    refuse(`names the kernel ${show(kernel)}, but the kernels are ${Object.keys(TUNABLE_KERNELS).join(", ")}`);
  }
  const { candidates } = TUNABLE_KERNELS[kernel];
  const text = JSON.stringify(shape);
  return (
    candidates.find((candidate) => JSON.stringify(candidate) === text) ??
    refuse(`gives ${kernel} the shape ${text}, but its shapes are ${JSON.stringify(candidates).slice(1, -1)}`)
  );
}

/** Checks a profile, which may come from any file, and makes the backend use it. */
export function applyProfile(anyBackend: Backend, profile: unknown): void {
  if (!isRecord(profile)) {
    refuse(
      `must be an object, but is ${typeof profile === "string" ? "a string: parse its JSON first" : show(profile)}`,
    );
  }
  const { version, adapter, shapes } = profile;
  if (version !== VERSION) refuse(`must have version ${VERSION}, but has ${show(version)}`);
  if (typeof adapter !== "string") refuse(`must name its adapter, but has ${show(adapter)}`);
  if (!isRecord(shapes)) refuse(`must have an object of shapes, but has ${show(shapes)}`);
  const checked = Object.entries(shapes).map(([kernel, shape]) => [kernel, checkShape(kernel, shape)]);
  const backend = gpuOf(anyBackend, `The tuning profile, from the adapter ${show(adapter)},`);
  if (adapter !== backend.gpu.adapter) {
    refuse(`is from the adapter ${show(adapter)}, but this one is ${show(backend.gpu.adapter)}`);
  }
  backend.shapes = Object.fromEntries(checked);
}
