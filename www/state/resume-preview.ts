import { signal } from "@preact/signals";
import type { FilePreview, ReadOptions } from "#wasm";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { startWorker } from "../worker/start-worker.ts";
import type { Setup } from "./setup.ts";

/** Checks a file against a checkpoint in its own worker. Construction starts the check. */
export class ResumePreview {
  readonly file: File;
  readonly preview = signal<FilePreview>();
  readonly error = signal<string>();
  /** Whether `loadResumeInput` has been called. */
  readonly isConfirmed = signal(false);

  readonly #worker = startWorker();
  readonly #getCheckpoint: () => Promise<Uint8Array>;
  readonly #readOptions: ReadOptions;

  constructor(getCheckpoint: () => Promise<Uint8Array>, file: File, readOptions: ReadOptions) {
    this.file = file;
    this.#getCheckpoint = getCheckpoint;
    this.#readOptions = readOptions;
    this.#catchErrors(async () => {
      const checkpoint = await getCheckpoint();
      this.preview.value = await this.#worker.wasm.preview_resumed_file(
        file,
        readOptions,
        checkpoint,
      );
    });
  }

  /** Returns the inputs of the resumed run, or sets `error` and returns undefined. */
  loadResumeInput() {
    this.isConfirmed.value = true;
    return this.#catchErrors(async () => {
      // Saved again, because the rules can have been edited since the preview.
      const checkpoint = await this.#getCheckpoint();
      const session = await new this.#worker.wasm.Session(
        { file: this.#readOptions },
        this.file,
        checkpoint,
      );
      return { file: this.file, checkpoint, setup: (await session.get_setup()) as Setup };
    });
  }

  dispose() {
    this.#worker.terminate();
  }

  #catchErrors<Result>(task: () => Promise<Result>) {
    return task().catch((error) => {
      this.error.value = `${this.file.name}: ${getErrorMessage(error)}`;
      return undefined;
    });
  }
}
