import type { Backend } from "../backend.ts";
import { asGray, toGray } from "../gray.ts";
import { type Image, type ImageInput, resolutionOf } from "../image.ts";
import { enhanceInBands, workOf } from "./banded.ts";
import { layoutOf } from "./layout.ts";
import { ridgeMaps } from "./maps.ts";
import { type Enhancement, type EnhanceOptions, enhanceSettings } from "./options.ts";
import { workingStages } from "./stages.ts";
import { enhanceTask } from "./tasks.ts";

function negative(input: ImageInput): Image {
  const gray = toGray(input);
  for (let i = 0; i < gray.data.length; i++) gray.data[i] ^= 255;
  return gray;
}

/** Enhances one print. The pipeline itself is `enhanceTask`. */
export async function enhance(backend: Backend, input: ImageInput, options: EnhanceOptions = {}): Promise<Enhancement> {
  const settings = enhanceSettings(options);
  const gray = settings.invert ? negative(input) : asGray(input);
  const { pictures, ridgePeriod, score, field } = await (backend.parts(workOf(gray)) > 1
    ? enhanceInBands(backend, gray, settings)
    : backend.run(enhanceTask, { image: gray, settings }, []));
  const [image, mask] = pictures.map((picture) => ({ ...picture, ...resolutionOf(gray) }));

  const maps = settings.maps && ridgeMaps(field!, mask);
  const stages = settings.stages && {
    gray: toGray(gray),
    ...(await workingStages(backend, gray, layoutOf(gray, ridgePeriod), field!)),
    mask: toGray(mask),
    enhanced: toGray(image),
  };
  return { image, mask, score, ridgePeriod, ...(maps && { maps }), ...(stages && { stages }) };
}
