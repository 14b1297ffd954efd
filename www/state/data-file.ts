import { batch, computed, signal } from "@preact/signals";
import type { FilePreview } from "#wasm";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { startWorker, type WasmWorker } from "../worker/start-worker.ts";
import type { FileSetup, Setup } from "./setup.ts";

/** A user's data file, and the preview of how it will be parsed. */
export class DataFile {
  readonly file: File;
  /** The checkpoint that this file resumes. It fixes the file's setup, so there is no preview. */
  readonly checkpoint?: Uint8Array;

  /** The latest successful preview. It stays displayed while the next one loads. */
  readonly preview = signal<FilePreview>();
  readonly error = signal<string>();
  readonly isLoading = signal(false);
  /** Whether an error or a blocking warning prevents a run. */
  readonly isBlocked = computed(
    () =>
      !this.isLoading.value &&
      Boolean(this.error.value || this.preview.value?.warnings.some(({ blocking }) => blocking)),
  );

  #worker?: WasmWorker;
  #previewLoaded?: Promise<void>;

  constructor(file: File, checkpoint?: Uint8Array) {
    this.file = file;
    this.checkpoint = checkpoint;
  }

  /** Loads the preview for `fileSetup`, and cancels any pending one. */
  loadPreview(fileSetup: FileSetup) {
    this.cancelPreview();
    const worker = startWorker();
    const setResult = (preview?: FilePreview, error?: string) => {
      if (this.#worker !== worker) return;
      this.cancelPreview();
      batch(() => {
        this.preview.value = preview;
        this.error.value = error;
        this.isLoading.value = false;
      });
    };
    this.#worker = worker;
    this.isLoading.value = true;
    this.#previewLoaded = worker.wasm
      .preview_file(this.file, fileSetup)
      .then(setResult, (error) => setResult(this.preview.value, getErrorMessage(error)));
  }

  /**
   * Returns `setup` with the target that the preview inferred. The run infers the row order itself,
   * because an explicit `none` would shuffle the rows.
   */
  async resolveSetup(setup: Setup): Promise<Setup> {
    await this.#previewLoaded;
    const preview = this.preview.value;
    return preview ? { ...setup, file: { ...setup.file, target: preview.target } } : setup;
  }

  cancelPreview() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
