// One run: its worker, its rate limit and its latest summary. A replaced run can still write to its
// own signals, but nothing reads them, so no stale result reaches the page.

import { batch, computed, signal } from "@preact/signals";
import type { ClusteringSummary, Progress, SessionSummary, Setup } from "#wasm";
import { hasUnsavedResults } from "../ui/download-file.ts";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { type RemoteWasm, startWorker } from "../worker/start-worker.ts";
import { EtaEstimator } from "./eta-estimator.ts";

/** The rate limit of every run. Infinity disables throttling. */
export const rowsPerSecond = signal(Number.POSITIVE_INFINITY);

export const STEP_ROW_COUNT = 1000;
const THROTTLE_INTERVAL_MS = 125;
/** The maximum number of `advance` calls between renders, which keeps rendering cheap. */
const SLICES_PER_RENDER = 8;

export interface RunOptions {
  /** A promise for a file, whose setup depends on its preview. */
  setup: Setup | Promise<Setup>;
  file?: File;
  /** The checkpoint that `file` resumes. */
  checkpoint?: Uint8Array;
  /** Rows before this one are not throttled. */
  fastForwardToRow?: number;
  /** The run pauses once when it reaches this row. */
  pauseAtRow?: number;
}

let runCount = 0;

/** The methods that classification and clustering sessions share. */
interface SessionDriver<RunSummary> {
  advance(maxRowCount?: number): Promise<Progress>;
  cancel(): Promise<void>;
  get_summary(): Promise<RunSummary>;
  export_report_json(): Promise<string>;
}

export abstract class BaseRun<
  RemoteSession extends SessionDriver<RunSummary>,
  RunSummary extends SessionSummary | ClusteringSummary,
> {
  /** A component key, so that each run remounts its components. */
  readonly key = ++runCount;
  readonly options: RunOptions;
  /** Replaced whenever the results change, which makes `useSessionQuery` query again. */
  readonly summary = signal<RunSummary>();
  /** The error that stopped the run or prevented it from starting. */
  readonly error = signal<string>();
  readonly remainingSeconds = signal<number>();

  readonly #isPlaying = signal(false);
  /** Whether the user has cancelled the run. It still fits its final models before it finishes. */
  readonly isCancelled = signal(false);
  /** Whether only the final fit is left, which cannot be paused. */
  readonly isFinishing = computed(
    () => this.isCancelled.value || this.summary.value?.progress.phase === "fitting",
  );
  readonly status = computed(() => {
    if (this.error.value || this.summary.value?.error) return "failed";
    if (this.summary.value?.progress.phase === "finished") return "finished";
    return this.#isPlaying.value || this.isFinishing.value ? "running" : "paused";
  });
  /** Whether a pause must still fit the final models to the rows so far. */
  readonly #needsPausedFit = signal(false);
  /** Whether the run has ended, or is paused and fitted, so that all its results are of one model. */
  readonly hasFinalModel = computed(
    () =>
      Boolean(this.summary.value?.report.rows) &&
      (this.status.value === "paused"
        ? !this.#needsPausedFit.value
        : this.status.value !== "running"),
  );

  readonly #worker = startWorker();
  readonly #session: Promise<RemoteSession>;
  #pauseAtRow: number;
  #pendingStepCount = 0;
  #isLoopActive = false;

  constructor(
    options: RunOptions,
    createSession: (wasm: RemoteWasm, setup: Setup) => Promise<RemoteSession>,
  ) {
    this.options = options;
    this.#pauseAtRow = options.pauseAtRow ?? Number.POSITIVE_INFINITY;
    this.#session = Promise.resolve(options.setup).then((setup) =>
      createSession(this.#worker.wasm, setup),
    );
    this.#catchErrors(() => this.refreshSummary());
  }

  /** Calls `query` with the worker's session, once that exists. */
  async querySession<Result>(query: (session: RemoteSession) => Promise<Result>): Promise<Result> {
    return query(await this.#session);
  }

  play() {
    batch(() => {
      this.discardFinalModel();
      this.#isPlaying.value = true;
    });
    this.#startLoop();
  }

  pause() {
    this.#isPlaying.value = false;
    // A manual pause supersedes the automatic one at the end of a fast-forward.
    if (this.#pauseAtRow === this.options.fastForwardToRow) {
      this.#pauseAtRow = Number.POSITIVE_INFINITY;
    }
  }

  step() {
    this.pause();
    this.discardFinalModel();
    this.#pendingStepCount++;
    this.#startLoop();
  }

  /** Stops reading, and fits the rows so far. During that fit, it skips the remaining validation. */
  cancel() {
    this.isCancelled.value = true;
    this.#catchErrors(() => this.querySession((session) => session.cancel()));
    this.#startLoop();
  }

  getReportJson() {
    return this.querySession((session) => session.export_report_json());
  }

  async refreshSummary() {
    const summary = await this.querySession((session) => session.get_summary());
    this.summary.value = summary;
    if (this.options.file && summary.report.rows > 0) hasUnsavedResults.value = true;
  }

  /** Records an unrecoverable error. Only the first is kept, because it causes the later ones. */
  reportError(error: unknown) {
    this.error.value ??= getErrorMessage(error);
  }

  dispose() {
    this.pause();
    hasUnsavedResults.value = false;
    this.#worker.terminate();
  }

  /** Records that the next rows will make the final models outdated. */
  protected discardFinalModel() {
    this.#needsPausedFit.value = true;
  }

  /** Fits a paused run's final models for one time slice. Returns whether any work is left. */
  protected async advancePausedFit() {
    return false;
  }

  #startLoop() {
    if (this.#isLoopActive) return;
    this.#isLoopActive = true;
    this.#catchErrors(() => this.#runLoop());
  }

  /** The only caller of the session's `advance` methods, so that no two requests overlap. */
  async #runLoop() {
    await this.refreshSummary();
    let etaEstimator = new EtaEstimator();
    while (this.status.value === "running" || this.status.value === "paused") {
      if (this.status.value === "running") {
        this.#pendingStepCount = 0;
        await this.#playFrame(etaEstimator);
        continue;
      }
      etaEstimator = new EtaEstimator();
      if (this.#pendingStepCount > 0) {
        this.#pendingStepCount--;
        await this.querySession((session) => session.advance(STEP_ROW_COUNT));
        await this.refreshSummary();
      } else if (this.#needsPausedFit.value) {
        await this.#fitPausedSlice();
      } else {
        break;
      }
    }
    this.#isLoopActive = false;
  }

  async #playFrame(etaEstimator: EtaEstimator) {
    const startTime = performance.now();
    const isThrottled = await this.#advanceFrame();
    await this.refreshSummary();
    this.remainingSeconds.value = etaEstimator.update(this.summary.value?.progress);
    if (isThrottled) await sleep(startTime + THROTTLE_INTERVAL_MS - performance.now());
  }

  async #fitPausedSlice() {
    if (this.summary.value?.report.rows && (await this.advancePausedFit())) return;
    await this.refreshSummary();
    // A request for more rows can have arrived during the calls above.
    this.#needsPausedFit.value = this.#isPlaying.value || this.#pendingStepCount > 0;
  }

  /** Processes the rows between two renders. Returns whether the rate limit applied. */
  async #advanceFrame(): Promise<boolean> {
    const summary = this.summary.value;
    let row = summary?.report.streamed_rows ?? 0;
    const fastForwardToRow = this.options.fastForwardToRow ?? 0;
    const isLearning = summary?.progress.phase === "learning";
    const isThrottled =
      isLearning &&
      !this.isCancelled.value &&
      row >= fastForwardToRow &&
      Number.isFinite(rowsPerSecond.value);
    const rowsPerInterval = Math.ceil((rowsPerSecond.value * THROTTLE_INTERVAL_MS) / 1000);
    const endRow = this.isFinishing.value
      ? Number.POSITIVE_INFINITY
      : Math.min(
          this.#pauseAtRow,
          row < fastForwardToRow ? fastForwardToRow : Number.POSITIVE_INFINITY,
          isThrottled ? row + rowsPerInterval : Number.POSITIVE_INFINITY,
        );
    for (
      let slice = 0;
      slice < SLICES_PER_RENDER && row < endRow && this.status.value === "running";
      slice++
    ) {
      const maxRowCount = Number.isFinite(endRow) ? endRow - row : undefined;
      const progress = await this.querySession((session) => session.advance(maxRowCount));
      if (progress.phase !== summary?.progress.phase) break;
      if (isLearning) row = progress.row_count;
    }
    if (row >= this.#pauseAtRow) {
      this.#pauseAtRow = Number.POSITIVE_INFINITY;
      this.pause();
    }
    return isThrottled;
  }

  #catchErrors(task: () => Promise<void>) {
    return task().catch((error) => this.reportError(error));
  }
}

function sleep(milliseconds: number) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
