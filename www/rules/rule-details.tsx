import type { ExampleRow, Report, RuleView } from "#wasm";
import { ChartFigure } from "../charts/chart-figure.tsx";
import type { ClassificationRun } from "../state/run.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import { formatCount, formatPercent, formatPercentInterval, pluralize } from "../ui/format.ts";
import { GlossaryTerm } from "../ui/glossary-term.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { ThresholdEditor } from "./threshold-editor.tsx";

interface RuleDetailsProps {
  run: ClassificationRun;
  report: Report;
  rule: RuleView;
  isEditable: boolean;
}

/** One rule's precision and lift, its thresholds, its history, and example rows. */
export function RuleDetails({ run, report, rule, isEditable }: RuleDetailsProps) {
  const details = useSessionQuery(run, (session) =>
    session.get_rule_detail(run.learnerIndex.value, rule.id),
  );
  const metrics = rule.in_place;
  return (
    <div class="rule-details stack">
      {metrics?.precision != null && (
        <p>
          It is right on{" "}
          <b>
            {formatCount(metrics.right)} of {pluralize(metrics.rows, "row")}
          </b>
          , or {formatPercent(metrics.precision)} (
          <GlossaryTerm term="interval">likely</GlossaryTerm>{" "}
          {formatPercentInterval(metrics.interval)}). That is {metrics.lift?.toFixed(1)} times the{" "}
          <GlossaryTerm term="base rate" /> of “{report.classes[rule.class]}”
          {rule.base_rate !== null && `, which is ${formatPercent(rule.base_rate)}`}.
        </p>
      )}
      {isEditable && <ThresholdEditor run={run} rule={rule} />}
      {/* The history is that of the rule as it was learned. */}
      {details?.chart && report.order === "time" && !rule.changed && (
        <ChartFigure chart={details.chart} />
      )}
      {details && (
        <>
          <ExamplesTable
            title="Rows that it gets right"
            report={report}
            columnNames={details.detail.columns}
            examples={details.detail.correct}
          />
          <ExamplesTable
            title="Rows that it gets wrong"
            report={report}
            columnNames={details.detail.columns}
            examples={details.detail.incorrect}
          />
        </>
      )}
    </div>
  );
}

interface ExamplesTableProps {
  title: string;
  report: Report;
  columnNames: string[];
  examples: ExampleRow[];
}

function ExamplesTable({ title, report, columnNames, examples }: ExamplesTableProps) {
  if (examples.length === 0) return <p class="secondary-text">{title}: none.</p>;
  return (
    <div>
      <h3>{title}</h3>
      <ScrollArea label={title}>
        <table class="examples-table">
          <thead>
            <tr>
              {[report.target, ...columnNames].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {examples.map((example, rowIndex) => (
              <tr key={rowIndex}>
                <td>
                  <Swatch color={{ class: example.class }}>{report.classes[example.class]}</Swatch>
                </td>
                {example.cells.map((cell, columnIndex) => (
                  <td key={columnIndex}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
    </div>
  );
}
