// A JSON export or a checkpoint that the user has opened. It is independent of the active run.

import { signal } from "@preact/signals";
import type { SavedModelInfo } from "#wasm";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { runInWorker } from "../worker/start-worker.ts";
import { pageError } from "./store.ts";

/** A larger file cannot be a model, and would take long to reject by parsing. */
const MAX_FILE_BYTES = 2 ** 29;

export interface SavedModel extends SavedModelInfo {
  /** A component key, so that each file remounts its components. */
  key: number;
  name: string;
  bytes: Uint8Array;
}

export const savedModel = signal<SavedModel>();

/** Whether the file's name matches those of the page's checkpoints and JSON exports. */
export function hasSavedModelName({ name }: File): boolean {
  return /(\.checkpoint|rules( \(\d+\))?\.json)$/i.test(name);
}

let latestKey = 0;

export async function openSavedModel(file: File) {
  const key = ++latestKey;
  pageError.value = undefined;
  try {
    if (file.size > MAX_FILE_BYTES)
      throw new Error("This is too large to be rules or a checkpoint.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const metadata = await runInWorker((wasm) => wasm.inspect_saved_model(bytes));
    if (key === latestKey) savedModel.value = { ...metadata, key, name: file.name, bytes };
  } catch (error) {
    if (key === latestKey) pageError.value = `${file.name}: ${getErrorMessage(error)}`;
  }
}
