import type { Report } from "#wasm";
import type { ClassificationRun } from "../state/run.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import { formatCount, formatPercent } from "../ui/format.ts";
import { Swatch } from "../ui/swatch.tsx";
import { MetricsTable, type TableColumn } from "./metrics-table.tsx";

/** A larger matrix is unreadable and slow to render. The JSON report contains every class. */
const MAX_CLASSES = 24;

/** The selected learner's confusion matrix: cumulative, or for the window before the selected row. */
export function ConfusionMatrix({ run, report }: { run: ClassificationRun; report: Report }) {
  const learnerIndex = run.learnerIndex.value;
  const selectedRow = run.selectedRow.value;
  const windowed = useSessionQuery(
    run,
    async (session) =>
      selectedRow === undefined ? undefined : session.get_past_confusion(learnerIndex, selectedRow),
    [learnerIndex, selectedRow],
  );
  const learner = report.learners[learnerIndex];
  if (!learner) return null;

  const { answers: counts, abstained } = windowed?.confusion ?? learner.confusion;
  const classIndices = [...abstained.keys()].slice(0, MAX_CLASSES);
  const renderClass = (index: number) => (
    <Swatch color={{ class: index }}>{report.classes[index]}</Swatch>
  );
  const createPredictionColumn = (predicted: number): TableColumn<number> => [
    <>Said {renderClass(predicted)}</>,
    (actual) => {
      const text = formatCount(counts[actual]?.[predicted] ?? 0);
      return actual === predicted ? <b>{text}</b> : text;
    },
  ];
  const classMetricColumns: TableColumn<number>[] = [
    ["Precision", (actual) => formatPercent(learner.classes[actual]?.precision)],
    ["Recall", (actual) => formatPercent(learner.classes[actual]?.recall)],
  ];
  const rangeHint = windowed
    ? `Rows ${windowed.row_range.map(formatCount).join(" to ")}.`
    : "All rows. Pick a row on a chart to see the rows just before it.";
  const truncationHint =
    abstained.length > MAX_CLASSES
      ? ` The first ${MAX_CLASSES} classes are shown, and the report has all.`
      : "";
  return (
    <MetricsTable
      title={`Confusion matrix of ${learner.name}`}
      hint={rangeHint + truncationHint}
      rows={classIndices}
      columns={[
        ["True class", renderClass],
        ...classIndices.map(createPredictionColumn),
        ["Abstained", (actual) => formatCount(abstained[actual] ?? 0)],
        ...(windowed ? [] : classMetricColumns),
      ]}
    />
  );
}
