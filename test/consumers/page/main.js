import { createEngine } from "ridgekit";

globalThis.enhance = async (backend, { pixels, width, height }) => {
  const engine = await createEngine({ backend });
  const { image } = await engine.enhance({ data: Uint8Array.from(pixels), width, height });
  engine.dispose();
  return { backend: engine.backend, pixels: [...image.data] };
};
