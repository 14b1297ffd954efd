// The wasm module accepts partial setups, so its types make every field optional. It returns only
// complete setups, and the page stores only those.

import * as wasm from "#wasm";
import "../worker/start-worker.ts";

export type FileSetup = Required<wasm.FileSetup>;
export type StreamSetup = Required<wasm.StreamSetup>;
export type Setup = Required<Omit<wasm.Setup, "clusters">> &
  Pick<wasm.Setup, "clusters"> & { file: FileSetup; stream: StreamSetup | null };
export type Sample = wasm.SampleStream & { setup: StreamSetup };

interface Catalog extends wasm.Catalog {
  defaults: Setup;
  samples: Sample[];
}

/** Every sample, and every learner, generator and detector with its settings. */
export const catalog = wasm.get_catalog() as Catalog;

/** Validates a JSON setup, and fills missing fields with their defaults. */
export const parseSetup = (json: string) => wasm.parse_setup(json) as Setup;
