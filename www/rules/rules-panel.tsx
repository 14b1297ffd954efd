import { useSignal } from "@preact/signals";
import type { ComponentRole, Report, RuleSetView } from "#wasm";
import { ChartFigure } from "../charts/chart-figure.tsx";
import { ScrollToExportButton } from "../export/export-panel.tsx";
import type { ClassificationRun } from "../state/run.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import { formatPercent } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { SegmentedControl } from "../ui/segmented-control.tsx";
import { Select } from "../ui/select.tsx";
import { HistorySlider } from "./history-slider.tsx";
import { RuleChanges } from "./rule-changes.tsx";
import { RulesTable } from "./rules-table.tsx";
import "./rules-panel.css";

const BASELINE_ROLES: ComponentRole[] = ["majority_baseline", "persistence_baseline"];

export function RulesPanel({ run, report }: { run: ClassificationRun; report: Report }) {
  const learnerIndex = run.learnerIndex.value;
  const selectedRow = run.selectedRow.value;
  // Undefined while loading, and null for a learner without rules.
  const rules = useSessionQuery(
    run,
    async (session) => (await session.get_rules(learnerIndex, selectedRow)) ?? null,
    [learnerIndex, selectedRow],
  );
  const displayMode = useSignal<"table" | "chart">("table");
  const actions = (
    <>
      <LearnerPicker run={run} report={report} />
      <SegmentedControl
        label="Show the rules as"
        value={displayMode.value}
        options={[
          ["table", "Table"],
          ["chart", "Chart"],
        ]}
        onChange={(mode) => {
          displayMode.value = mode;
        }}
      />
      <ScrollToExportButton />
    </>
  );
  return (
    <Panel title={`Rules for ${report.target}`} actions={actions}>
      {report.order === "time" && <HistorySlider run={run} report={report} />}
      {rules === null && <p class="secondary-text">This learner has no rules to show here.</p>}
      {rules && (
        <>
          {displayMode.value === "table" ? (
            <RulesTable key={learnerIndex} run={run} report={report} ruleSet={rules.view} />
          ) : (
            <ChartFigure chart={rules.chart} />
          )}
          {rules.view.edited && <EditNotice run={run} report={report} ruleSet={rules.view} />}
          <p class="hint">
            {rules.view.origin} {rules.view.scored_rows !== 0 && rules.view.basis_text}
          </p>
        </>
      )}
      {selectedRow !== undefined && <RuleChanges run={run} report={report} fromRow={selectedRow} />}
    </Panel>
  );
}

function LearnerPicker({ run, report }: { run: ClassificationRun; report: Report }) {
  const options = report.learners.flatMap(({ role, name }, index) =>
    index > 0 && BASELINE_ROLES.includes(role) ? [] : [[index, name] as const],
  );
  if (options.length < 2) return null;
  const Picker = options.length > 3 ? Select : SegmentedControl;
  return (
    <Picker
      label="Learner shown"
      value={run.learnerIndex.value}
      options={options}
      onChange={(index: number) => {
        run.learnerIndex.value = index;
      }}
    />
  );
}

interface EditNoticeProps {
  run: ClassificationRun;
  report: Report;
  ruleSet: RuleSetView;
}

/** The effect of the edits. It repeats the headline's notices, which can be outside the viewport. */
function EditNotice({ run, report, ruleSet }: EditNoticeProps) {
  const score = report.learners[run.learnerIndex.value]?.estimate ?? ruleSet.score;
  const notices = run.listEstimateNotices();
  const undoButton = (
    <button type="button" onClick={() => run.applyEdit({ kind: "reset" })}>
      Undo all edits
    </button>
  );
  return (
    <div class="edit-notice" aria-live="polite">
      <Notice severity={notices.length > 0 ? "warning" : "info"} actions={undoButton}>
        {notices.length > 0 && <b>{notices.join(" ")} </b>}
        You have edited these rules, and exports follow your edits.
        {score &&
          ` Together they are now right on ${formatPercent(score.tentative_accuracy)} of their answers, and abstain on ${formatPercent(score.abstain_rate)} of rows.`}
      </Notice>
    </div>
  );
}
