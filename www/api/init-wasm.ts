// The wasm module is inlined, so that no bundler or server needs configuration for it.

import init from "#wasm";
import dataUrl from "../../pkg/hoeffding_rules_bg.wasm?url&inline";

// `Uint8Array.fromBase64` is missing from the supported browsers of 2024.
const binary = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
const bytes = new Uint8Array(binary.length);
// An indexed loop is several times faster than `Uint8Array.from` on millions of bytes.
for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);

await init({ module_or_path: bytes });
