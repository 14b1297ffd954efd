import { useSignal } from "@preact/signals";
import type { ClusterHeadlineKind } from "#wasm";
import { ChartFigure } from "../charts/chart-figure.tsx";
import type { ClusteringRun } from "../state/run.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import type { GlossaryKey } from "../ui/glossary.ts";
import { GlossaryTerm } from "../ui/glossary-term.tsx";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { SelectField } from "../ui/select.tsx";
import { StatTile } from "../ui/stat-tile.tsx";
import { ClustersPanel } from "./clusters-panel.tsx";
import { TransitionsPanel } from "./transitions-panel.tsx";
import "./clustering-results.css";

/** The glossary entry of each label that has one. */
const LABEL_TERMS: Partial<Record<ClusterHeadlineKind, GlossaryKey>> = {
  silhouette: "separation",
  rand_index: "agreement",
};

/** The cluster descriptions, transitions and charts of one run. Each run remounts it. */
export function ClusteringResults({ run }: { run: ClusteringRun }) {
  const summary = run.summary.value;
  const errorMessage = run.error.value ?? summary?.error;
  const report = summary?.report;
  const hasClusters = Boolean(summary?.has_result);
  return (
    <div class="results stack">
      {errorMessage && (
        <Notice severity="error">
          {errorMessage}
          {hasClusters && " The results below are from the rows before this."}
        </Notice>
      )}
      {report && (hasClusters || !errorMessage) && (
        <div class="clustering-layout">
          <div class="stack">
            <ClustersPanel run={run} report={report} />
            {report.order === "time" && <TransitionsPanel transitions={report.transitions} />}
          </div>
          <ClusterChartsPanel run={run} />
        </div>
      )}
    </div>
  );
}

/** Displays the headline, which the wasm module composes. */
export function ClusteringMetrics({ run }: { run: ClusteringRun }) {
  const summary = run.summary.value;
  if (!summary || (summary.error && !summary.has_result)) return null;
  return (
    <dl class="auto-grid" style={{ "--min-column-width": "8.5rem" }}>
      {summary.headline.map(({ kind, label, value, detail }) => {
        const term = LABEL_TERMS[kind];
        return (
          <StatTile
            key={kind}
            label={term ? <GlossaryTerm term={term}>{label}</GlossaryTerm> : label}
            value={value}
          >
            {detail}
          </StatTile>
        );
      })}
    </dl>
  );
}

function ClusterChartsPanel({ run }: { run: ClusteringRun }) {
  const selectedAxes = useSignal<[x?: string, y?: string]>([]);
  const [x, y] = selectedAxes.value;
  const scatter = useSessionQuery(run, (session) => session.get_scatter(x, y), [x, y]);
  const charts = useSessionQuery(run, (session) => session.get_charts());

  const renderAxisSelect = (label: string, axis: 0 | 1) =>
    scatter && (
      <SelectField
        label={label}
        value={selectedAxes.value[axis] ?? scatter.axes[axis]}
        options={scatter.feature_names.map((name) => [name, name] as const)}
        onChange={(name) => {
          selectedAxes.value =
            axis === 0 ? [name, y ?? scatter.axes[1]] : [x ?? scatter.axes[0], name];
        }}
      />
    );
  if (!scatter && !charts?.length) return null;
  return (
    <Panel title="Charts">
      {scatter && <ChartFigure chart={scatter.chart} />}
      {scatter && (
        <div class="auto-grid" style={{ "--min-column-width": "8rem" }}>
          {renderAxisSelect("Across", 0)}
          {renderAxisSelect("Up", 1)}
        </div>
      )}
      {charts?.map((chart) => (
        <ChartFigure key={chart.id} chart={chart} />
      ))}
    </Panel>
  );
}
