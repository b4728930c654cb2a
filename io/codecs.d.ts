// These packages ship no types. Their JavaScript builds are used, since the WASM ones load a file by URL.
declare module "@cornerstonejs/codec-libjpeg-turbo-8bit/decode" {
  const create: import("./codec.ts").CreateCodec;
  export default create;
}

declare module "@cornerstonejs/codec-openjpeg/decode" {
  const create: import("./codec.ts").CreateCodec;
  export default create;
}
