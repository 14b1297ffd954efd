import { ClusteringRun, type Run } from "../../state/run.ts";
import { activeFile } from "../../state/store.ts";
import { formatDuration, pluralize } from "../../ui/format.ts";

const PHASE_LABELS = {
  sampling: "Reading",
  learning: "Learning",
  fitting: "Fitting and checking the rules",
  finished: "Finished",
};

function getStatusLabel(run: Run | undefined): string {
  if (!run) return activeFile.value?.isBlocked.value ? "Not ready: see below" : "Ready";
  const summary = run.summary.value;
  if (run.status.value === "failed") return "Stopped";
  if (!summary) return "Starting";
  const { phase } = summary.progress;
  if (phase === "finished" && run.isCancelled.value) return "Cancelled";
  if (run.status.value === "paused") {
    const isFitting = summary.report.rows > 0 && !run.hasFinalModel.value;
    return isFitting && !(run instanceof ClusteringRun) ? "Paused, fitting the rules" : "Paused";
  }
  return phase === "fitting" && run instanceof ClusteringRun
    ? "Fitting the groups"
    : PHASE_LABELS[phase];
}

export function RunProgress({ run }: { run: Run | undefined }) {
  const summary = run?.summary.value;
  const remainingSeconds = run?.status.value === "running" ? run.remainingSeconds.value : undefined;
  return (
    <div class="run-progress">
      <div class="row space-between hint">
        <p>
          {/* The row count is outside the live region: it changes too often for screen readers. */}
          <b role="status">{getStatusLabel(run)}</b>
          {summary && ` · ${pluralize(summary.progress.row_count, "row")}`}
        </p>
        {remainingSeconds !== undefined && <p>{formatDuration(remainingSeconds)} left</p>}
      </div>
      <progress aria-label="Progress" value={summary ? (summary.progress.fraction ?? 1) : 0} />
    </div>
  );
}
