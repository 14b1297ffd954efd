// Exposes the wasm module's exports through Comlink. The first message carries the compiled module.

import { expose } from "comlink";
import * as wasm from "#wasm";

addEventListener(
  "message",
  ({ data: module }: MessageEvent<WebAssembly.Module>) => {
    wasm.initSync({ module });
    expose(wasm);
  },
  { once: true },
);
