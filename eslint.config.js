import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const LAYERS = ["core", "reference", "assembly", "gpu", "engine", "synthetic", "pictures", "io", "conformance", "cli"];

/** Holds a folder to the layers that it may import, and keeps Node out of it. */
function layer(folder, allowed, { packages = false, ignores = [] } = {}) {
  const others = LAYERS.filter((name) => name !== folder && !allowed.includes(name));
  const patterns = [
    { regex: `^(\\.\\./)+(${others.join("|")})/`, message: `${folder}/ may import only: ${allowed.join(", ")}.` },
    { regex: packages ? "^node:" : "^[^.]", message: "Only the edges know Node and packages." },
  ];
  return {
    files: [`${folder}/**/*.ts`],
    ignores,
    rules: {
      "no-restricted-imports": ["error", { patterns }],
      "no-restricted-globals": ["error", "process", "Buffer", "require"],
    },
  };
}

export default defineConfig(
  { ignores: ["dist", "out", "demo/dist", "**/generated", ".gpu-host"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["**/*.ts"],
    ignores: ["test/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  layer("core", []),
  layer("reference", ["core"]),
  layer("assembly", ["core"]),
  layer("gpu", ["core"]),
  layer("synthetic", ["core"]),
  layer("pictures", ["core"], { packages: true }),
  layer("io", ["core"], { packages: true, ignores: ["io/**/*node.ts"] }),
);
