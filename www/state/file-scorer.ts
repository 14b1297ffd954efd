import { signal } from "@preact/signals";
import type { ReadOptions, ScoringSummary } from "#wasm";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { startWorker } from "../worker/start-worker.ts";

/** Returns a JSON export, or a checkpoint and the name of the learner to use from it. */
export type ModelLoader = () => Promise<{ bytes: Uint8Array; learnerName?: string }>;

/** Scores one file in its own worker. Construction starts the job. */
export class FileScorer {
  readonly file: File;
  /** The counts and warnings for the rows scored so far. */
  readonly progress = signal<ScoringSummary>();
  /** The two CSV files, set once they are complete. */
  readonly outputs = signal<{ scored: Blob; abstained: Blob }>();
  readonly error = signal<string>();

  readonly #worker = startWorker();

  constructor(loadModel: ModelLoader, file: File, readOptions: ReadOptions) {
    this.file = file;
    this.#scoreFile(loadModel, readOptions)
      .catch((error) => {
        this.error.value = `${file.name}: ${getErrorMessage(error)}`;
      })
      .finally(() => this.dispose());
  }

  dispose() {
    this.#worker.terminate();
  }

  async #scoreFile(loadModel: ModelLoader, readOptions: ReadOptions) {
    const { bytes, learnerName } = await loadModel();
    const job = await new this.#worker.wasm.ScoringJob(bytes, learnerName, this.file, readOptions);
    // Each chunk becomes a blob immediately, because the browser can move blobs to disk.
    const toBlob = (chunk: Uint8Array) => new Blob([chunk as BlobPart]);
    const scoredChunks: Blob[] = [];
    const abstainedChunks: Blob[] = [];
    for (let hasMore = true; hasMore;) {
      hasMore = await job.advance();
      scoredChunks.push(toBlob(await job.take_scored_rows()));
      abstainedChunks.push(toBlob(await job.take_abstained_rows()));
      this.progress.value = await job.get_summary();
    }
    const outputs = { scored: new Blob(scoredChunks), abstained: new Blob(abstainedChunks) };
    // A browser reports exhausted blob storage only when a blob is read.
    await Promise.all(Object.values(outputs).map((blob) => blob.slice(-1).text())).catch(() => {
      throw new Error(
        "The browser has no room for the scored file. Score it in parts, or with the command.",
      );
    });
    this.outputs.value = outputs;
  }
}
