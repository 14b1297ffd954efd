import { signal } from "@preact/signals";
import { type ChartMetric, list_chart_metrics } from "#wasm";
import { ChartFigure } from "../charts/chart-figure.tsx";
import type { ClassificationRun } from "../state/run.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import { Select } from "../ui/select.tsx";

/** Module-level state, so that the selections persist across runs. */
const selectedMetrics = [signal<ChartMetric>("loss-band"), signal<ChartMetric>("steps")] as const;

/** A chart of one user-selected metric. */
export function MetricChart({ run, chartIndex }: { run: ClassificationRun; chartIndex: 0 | 1 }) {
  const metric = selectedMetrics[chartIndex].value;
  const learnerIndex = run.learnerIndex.value;
  const chart = useSessionQuery(run, (session) => session.get_metric_chart(metric, learnerIndex), [
    metric,
    learnerIndex,
  ]);
  const selection = {
    selectedRow: run.selectedRow.value,
    onSelect: (row: number) => run.selectRow(row),
  };
  return (
    <div class="stack compact">
      <div>
        <Select
          label={`Measure of chart ${chartIndex + 1}`}
          value={metric}
          options={list_chart_metrics()}
          onChange={(value) => {
            selectedMetrics[chartIndex].value = value;
          }}
        />
      </div>
      {chart && <ChartFigure chart={chart} selection={selection} />}
    </div>
  );
}
