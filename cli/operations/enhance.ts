import { type Enhancement, type EnhanceOptions, enhanceSettings } from "../../core/enhance/options.ts";
import { checkUse } from "../messages.ts";
import { type Operation, type Output, pictures } from "../operation.ts";

/** The library's stages, in its order. Names are needed before any work is done, to see that no file is in the way. */
const STAGE_NAMES = "gray scaled contrast orientation period quality fade filtered mask enhanced".split(" ");

const IMAGE: Output<Enhancement> = { suffix: "", kind: "picture", make: ({ image }) => image };

/** The further outputs, by the flag that asks for them. */
const EXTRAS = {
  compare: [
    {
      suffix: ".compare",
      kind: "picture",
      make: async (result, print) => (await pictures()).comparePicture(print, result),
    },
  ],
  mask: [{ suffix: ".mask", kind: "picture", make: ({ mask }) => mask }],
  maps: (["orientation", "period", "quality"] as const).map((name) => ({
    suffix: `.${name}`,
    kind: "array",
    make: ({ maps, image }) => ({ data: maps![name], shape: [image.height, image.width] }),
  })),
  stages: STAGE_NAMES.map((name, index) => ({
    suffix: `.stage-${index}-${name}`,
    kind: "picture",
    make: ({ stages }) => stages![name],
  })),
} satisfies Record<string, Output<Enhancement>[]>;

type Extra = keyof typeof EXTRAS;

export function operation(flags: EnhanceOptions & Partial<Record<Extra, boolean>>): Operation<Enhancement> {
  const { ridgePeriod, binary, invert, stages } = flags;
  const options = { ridgePeriod, binary, invert, stages, maps: flags.maps || flags.compare };
  checkUse(() => enhanceSettings(options));
  const extras = Object.entries(EXTRAS).flatMap(([flag, outputs]): Output<Enhancement>[] =>
    flags[flag as Extra] ? outputs : [],
  );
  return {
    kinds: ["picture"],
    outputs: () => [IMAGE, ...extras],
    work: ({ width, height }) => width * height,
    compute: (engine, print) => engine.enhance(print, options),
    facts: ({ score, ridgePeriod }) => ({ score, period: ridgePeriod }),
  };
}
