import { type Estimate, MAP_NAMES } from "../../core/estimate.ts";
import { type EstimateOptions, estimateSettings } from "../../core/estimate_plan.ts";
import type { NpyArray } from "../../io/mod.ts";
import { fieldOfEstimate } from "../../pictures/field.ts";
import { directionPicture, periodPicture, qualityPicture, type RidgeField } from "../../pictures/mod.ts";
import { checkUse } from "../messages.ts";
import type { Operation, Output } from "../operation.ts";

const MAPS = MAP_NAMES.map((name): Output<Estimate> => ({
  suffix: `.${name}`,
  kind: "array",
  make: (maps) => ({ data: maps[name], shape: [maps.height, maps.width] }),
}));

const fields = new WeakMap<Estimate, RidgeField>();

/** The three pictures share one field, which costs an arctangent a cell. */
function fieldOf(maps: Estimate): RidgeField {
  if (!fields.has(maps)) fields.set(maps, fieldOfEstimate(maps));
  return fields.get(maps)!;
}

const PICTURES: Output<Estimate>[] = [
  { suffix: ".direction", kind: "picture", make: (maps, print) => directionPicture(print, fieldOf(maps)) },
  { suffix: ".period", kind: "picture", make: (maps, print) => periodPicture(fieldOf(maps), print) },
  { suffix: ".quality", kind: "picture", make: (maps, print) => qualityPicture(fieldOf(maps), print) },
];

/** The four maps as one array. */
function stack(maps: Estimate): NpyArray {
  const cells = maps.width * maps.height;
  const data = new Float32Array(MAP_NAMES.length * cells);
  MAP_NAMES.forEach((name, index) => data.set(maps[name], index * cells));
  return { data, shape: [MAP_NAMES.length, maps.height, maps.width] };
}

export function operation(flags: EstimateOptions & { readonly pictures?: boolean }): Operation<Estimate> {
  const { window, stride, levels, minPeriod, maxPeriod } = flags;
  const options = { window, stride, levels, minPeriod, maxPeriod };
  const settings = checkUse(() => estimateSettings(options));
  return {
    kinds: ["array", "picture"],
    outputs(file) {
      if (file === "array") return [{ suffix: "", kind: file, make: stack }];
      if (file === "picture") return [PICTURES[0]];
      return flags.pictures ? [...MAPS, ...PICTURES] : MAPS;
    },
    work: ({ width, height }) => ((width * height) / settings.stride ** 2) * (settings.window / 32) ** 2,
    compute: (engine, print) => engine.estimate(print, options),
    facts: ({ width, height, window }) => ({ width, height, window }),
  };
}
