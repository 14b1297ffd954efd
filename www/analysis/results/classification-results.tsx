import { ExportPanel } from "../../export/export-panel.tsx";
import { RulesPanel } from "../../rules/rules-panel.tsx";
import type { ClassificationRun } from "../../state/run.ts";
import { Notice } from "../../ui/notice.tsx";
import { ChartsPanel } from "./charts-panel.tsx";
import "./classification-results.css";

/** The rules, charts and exports of one run. Each run remounts it. */
export function ClassificationResults({ run }: { run: ClassificationRun }) {
  const summary = run.summary.value;
  const errorMessage = run.error.value ?? summary?.error;
  const report = summary?.report;
  const hasRows = Boolean(report?.rows);
  return (
    <div class="results stack">
      {errorMessage && (
        <Notice severity="error">
          {errorMessage}
          {hasRows && " The results below are from the rows before this."}
        </Notice>
      )}

      {report && (hasRows || !errorMessage) && (
        <div class={report.order === "time" ? "split-view" : "stack"}>
          <RulesPanel run={run} report={report} />
          <ChartsPanel run={run} report={report} />
        </div>
      )}
      {hasRows && <ExportPanel run={run} />}
    </div>
  );
}
