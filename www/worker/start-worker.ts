// Compiles the wasm module and starts workers with it. Long computations run in workers, so that
// the main thread stays responsive.

import { type Remote, wrap } from "comlink";
import type * as wasm from "#wasm";
import init from "#wasm";
import wasmUrl from "../../pkg/hoeffding_rules_bg.wasm?url";
// An inline worker starts from a blob URL, so it inherits the page's content security policy.
import InlineWorker from "./worker-entry.ts?worker&inline";

// Streaming compilation would fail on static hosts that serve .wasm with the wrong media type.
const wasmModule = await fetch(wasmUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch((error) => {
    document
      .querySelector(".loading")
      ?.replaceChildren(
        "Hoeffding Rules could not start. Reload the page, or try a browser from 2024 or later.",
      );
    throw error;
  });
await init({ module_or_path: wasmModule });

/** An async proxy for the wasm module's exports. `new` constructs the object in the worker. */
export type RemoteWasm = Remote<typeof wasm>;

export interface WasmWorker {
  wasm: RemoteWasm;
  /** Stops the worker immediately and frees its memory. Pending calls never settle. */
  terminate: () => void;
}

/** Starts a worker. Each job has its own, so that cancellation is immediate and leaks nothing. */
export function startWorker(): WasmWorker {
  const worker = new InlineWorker();
  worker.postMessage(wasmModule);
  return { wasm: wrap<typeof wasm>(worker), terminate: () => worker.terminate() };
}

/** Runs `job` in a new worker, and terminates the worker afterwards. */
export async function runInWorker<Result>(job: (wasm: RemoteWasm) => Promise<Result>) {
  const worker = startWorker();
  try {
    return await job(worker.wasm);
  } finally {
    worker.terminate();
  }
}
