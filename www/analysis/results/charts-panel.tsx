import type { Report } from "#wasm";
import { ChartFigure } from "../../charts/chart-figure.tsx";
import type { ClassificationRun } from "../../state/run.ts";
import { useSessionQuery } from "../../state/use-session-query.ts";
import { GlossaryTerm } from "../../ui/glossary-term.tsx";
import { Panel } from "../../ui/panel.tsx";

export function ChartsPanel({ run, report }: { run: ClassificationRun; report: Report }) {
  const learnerIndex = run.learnerIndex.value;
  const charts = useSessionQuery(run, (session) => session.get_charts(learnerIndex), [
    learnerIndex,
  ]);
  const isTimeOrdered = report.order === "time";
  const selection = {
    selectedRow: run.selectedRow.value,
    onSelect: (row: number) => run.selectRow(row),
  };
  const hint = (
    <p class="hint">
      Press a chart to see the rules before a <GlossaryTerm term="drift" />
    </p>
  );
  return (
    <Panel title="Charts" actions={isTimeOrdered && hint}>
      <div class="auto-grid" style={{ "--min-column-width": isTimeOrdered ? "100%" : "24rem" }}>
        {charts?.map((chart) => (
          <ChartFigure
            key={chart.id}
            chart={chart}
            selection={isTimeOrdered ? selection : undefined}
          />
        ))}
      </div>
    </Panel>
  );
}
