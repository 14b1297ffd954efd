import { useSignal } from "@preact/signals";
import type { MeanInterval, MultiSeedSummary } from "#wasm";
import { activeSetup } from "../state/store.ts";
import { formatFixedDecimal, formatPercent, pluralize } from "../ui/format.ts";
import { Select } from "../ui/select.tsx";
import { MetricsTable } from "./metrics-table.tsx";
import { useBatchJob } from "./use-batch-job.tsx";

const SEED_COUNT_OPTIONS = [3, 5, 10, 30, 100].map(
  (count) => [count, pluralize(count, "seed")] as const,
);

const renderEstimate = (estimate: MeanInterval | null, formatValue: typeof formatPercent) => (
  <>
    {formatValue(estimate?.mean)}{" "}
    <span class="secondary-text">± {formatValue(estimate?.margin)}</span>
  </>
);

/** Runs the active setup with several seeds, and displays means with confidence intervals. */
export function MultiSeedSection() {
  const seedCount = useSignal(10);
  const summary = useSignal<MultiSeedSummary>();
  const job = useBatchJob((results: MultiSeedSummary) => {
    summary.value = results;
  });
  return (
    <div class="stack compact">
      <div class="row">
        <button
          type="button"
          aria-disabled={job.isRunning}
          onClick={() =>
            job.start((wasm) => new wasm.MultiSeedJob(activeSetup.value, seedCount.value))
          }
        >
          Repeat over seeds
        </button>
        <Select
          label="Seeds to repeat over"
          value={seedCount.value}
          options={SEED_COUNT_OPTIONS}
          onChange={(count) => {
            seedCount.value = count;
          }}
        />
        <p class="hint">Shows whether a difference between learners is more than luck.</p>
      </div>
      {job.statusView}
      {summary.value && summary.value.seeds > 0 && (
        <MetricsTable
          title={`Means over ${pluralize(summary.value.seeds, "seed")}`}
          hint="With 95% intervals. The loss band is taken seed by seed, so it is a paired comparison with the first learner."
          rows={summary.value.learners}
          columns={[
            ["Learner", (row) => row.name],
            ["Accuracy", (row) => renderEstimate(row.accuracy, formatPercent)],
            [
              "Right when it answers",
              (row) => renderEstimate(row.tentative_accuracy, formatPercent),
            ],
            ["Abstains", (row) => renderEstimate(row.abstain_rate, formatPercent)],
            ["Loss band", (row) => renderEstimate(row.loss_band, formatPercent)],
            ["Kappa", (row) => renderEstimate(row.kappa, formatFixedDecimal)],
            ["Rules", (row) => renderEstimate(row.rules, formatFixedDecimal)],
          ]}
        />
      )}
    </div>
  );
}
