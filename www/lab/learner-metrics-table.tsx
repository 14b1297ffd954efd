import type { LearnerReport, Report } from "#wasm";
import { formatCount, formatFixedDecimal, formatPercent, MISSING_VALUE } from "../ui/format.ts";
import type { GlossaryKey } from "../ui/glossary.ts";
import { GlossaryTerm } from "../ui/glossary-term.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { MetricsTable, type TableColumn } from "./metrics-table.tsx";

/** Every learner's cumulative metrics. */
export function LearnerMetricsTable({ report }: { report: Report }) {
  const rows = report.learners.map((learner, index) => ({ ...learner, index }));
  const hasEstimate = rows.some(({ estimate }) => estimate);
  const estimateColumn: TableColumn<LearnerReport> = [
    renderTerm("estimate", "Final model, on new rows"),
    (row) => formatPercent(row.estimate?.accuracy),
  ];
  return (
    <MetricsTable
      title="Scores"
      hint={`Over ${formatCount(report.streamed_rows)} rows, each predicted before it was learned. Accuracy takes the best guess where a learner abstains.`}
      rows={rows}
      columns={[
        [
          "Learner",
          ({ role, name, index }) => (
            <Swatch color={role === "majority_baseline" ? "secondary-text" : { series: index }}>
              {name}
            </Swatch>
          ),
        ],
        ["Accuracy", (row) => formatPercent(row.accuracy)],
        ...(hasEstimate ? [estimateColumn] : []),
        [
          renderTerm("balanced accuracy", "Balanced"),
          (row) => formatPercent(row.balanced_accuracy),
        ],
        ["Right when it answers", (row) => formatPercent(row.tentative_accuracy)],
        ["Abstains", (row) => formatPercent(row.abstain_rate)],
        [renderTerm("loss band", "Loss band"), (row) => formatPercent(row.loss_band)],
        [renderTerm("kappa", "Kappa"), (row) => formatFixedDecimal(row.kappa)],
        [renderTerm("temporal kappa", "Temporal"), (row) => formatFixedDecimal(row.temporal_kappa)],
        [renderTerm("steps", "Steps"), (row) => formatFixedDecimal(row.steps)],
        ["Rules", (row) => formatCount(row.rules)],
        ["Memory, kB", (row) => formatCount(row.bytes / 1000)],
        ["Labels learned", (row) => formatCount(row.labels_learned)],
        [
          "Rows a second",
          (row) =>
            row.seconds > 0 ? formatCount(report.streamed_rows / row.seconds) : MISSING_VALUE,
        ],
      ]}
    />
  );
}

function renderTerm(term: GlossaryKey, label: string) {
  return <GlossaryTerm term={term}>{label}</GlossaryTerm>;
}
