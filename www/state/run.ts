// The two kinds of run: classification and clustering.

import { computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type {
  ClusteringSession,
  ClusteringSummary,
  RuleEdit,
  Session,
  SessionSummary,
} from "#wasm";
import { BaseRun, type RunOptions } from "./base-run.ts";

/** A run that learns rules from labeled rows. */
export class ClassificationRun extends BaseRun<Remote<Session>, SessionSummary> {
  /** The index in `setup.learners` of the learner whose rules and metrics are displayed. */
  readonly learnerIndex = signal(0);
  /** The past row whose rules are displayed, or undefined for the latest rules. */
  readonly selectedRow = signal<number>();
  /** Increases as soon as an edit is requested, which makes every earlier export outdated. */
  readonly editCount = signal(0);
  readonly #editedLearnerIndices = signal<ReadonlySet<number>>(new Set());
  /** Whether the user has edited any final rules. More rows, or a new run, discard the edits. */
  readonly hasEdits = computed(() => this.#editedLearnerIndices.value.size > 0);

  constructor(options: RunOptions) {
    super(options, (wasm, setup) => new wasm.Session(setup, options.file, options.checkpoint));
  }

  /** Edits the final rules. An invalid `edit` throws and changes nothing. */
  async applyEdit(edit: RuleEdit) {
    if (!this.hasFinalModel.value) return;
    const learnerIndex = this.learnerIndex.value;
    const request = this.querySession((session) => session.edit_rules(learnerIndex, edit));
    this.editCount.value++;
    await request;
    const indices = new Set(this.#editedLearnerIndices.value);
    if (edit.kind === "reset") indices.delete(learnerIndex);
    else indices.add(learnerIndex);
    if (this.hasFinalModel.value) this.#editedLearnerIndices.value = indices;
    await this.refreshSummary();
  }

  /** Returns the headline's notices, except the file's warnings, which are shown with their remedies. */
  listEstimateNotices(): string[] {
    const summary = this.summary.value;
    const notices = summary?.headlines[this.learnerIndex.value]?.notices ?? [];
    return notices.filter(
      (text) => !summary?.report.warnings.some(({ message }) => message === text),
    );
  }

  /** Displays the rules as of `row`. The latest row, or a later one, clears the selection. */
  selectRow(row: number) {
    const latestRow = this.summary.value?.report.streamed_rows ?? 0;
    this.selectedRow.value = row < latestRow ? row : undefined;
  }

  protected override discardFinalModel() {
    super.discardFinalModel();
    this.#editedLearnerIndices.value = new Set();
  }

  protected override advancePausedFit() {
    return this.querySession((session) => session.advance_paused_fit());
  }
}

/** A run that clusters unlabeled rows. */
export class ClusteringRun extends BaseRun<Remote<ClusteringSession>, ClusteringSummary> {
  constructor(options: RunOptions) {
    super(options, (wasm, setup) => new wasm.ClusteringSession(setup, options.file));
  }
}

export type Run = ClassificationRun | ClusteringRun;
