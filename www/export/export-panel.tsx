import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { ModelLoader } from "../state/file-scorer.ts";
import type { ClassificationRun } from "../state/run.ts";
import { activeSample, activeSetup } from "../state/store.ts";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { DownloadButton } from "./download-button.tsx";
import { ExportViewer, type RuleExporter } from "./export-viewer.tsx";
import { getFileStem } from "./get-file-stem.ts";
import { PredictRowSection } from "./predict-row-section.tsx";
import { ResumeSection } from "./resume-section.tsx";
import { ScoreFileSection } from "./score-file-section.tsx";
import "./export-panel.css";

const PANEL_ID = "export-panel";

/** Scrolls to the export panel, and moves focus to its format control. */
export function ScrollToExportButton() {
  const scrollToPanel = () => {
    const panel = document.getElementById(PANEL_ID);
    panel?.scrollIntoView();
    panel?.querySelector<HTMLElement>("input:checked")?.focus({ preventScroll: true });
  };
  return (
    <button type="button" onClick={scrollToPanel}>
      Export or use…
    </button>
  );
}

/** Rule exports, the HTML report, the checkpoint, and prediction on new rows. */
export function ExportPanel({ run }: { run: ClassificationRun }) {
  const canExport = run.hasFinalModel.value && !run.error.value;
  return (
    <div id={PANEL_ID}>
      {canExport ? (
        <ExportActions run={run} />
      ) : (
        <Panel title="Export the rules">
          <p class="secondary-text">
            Once the run has finished or is paused, you can export its rules, print a report, and
            score new rows here.
          </p>
        </Panel>
      )}
    </div>
  );
}

function ExportActions({ run }: { run: ClassificationRun }) {
  const learnerIndex = run.learnerIndex.value;
  // New function identities invalidate the children's results whenever the rules may have changed.
  const { exportRules, loadModel } = useMemo(
    () => createModelAccessors(run, learnerIndex),
    [run.editCount.value, learnerIndex],
  );
  const errorMessage = useSignal<string>();
  const showError = (error: unknown) => {
    errorMessage.value = getErrorMessage(error);
  };
  const sourceName = run.options.file?.name ?? activeSample.value?.name ?? "A generated stream";
  const fileStem = getFileStem(run.options.file?.name ?? activeSample.value?.id ?? "stream");
  const getCheckpoint = () => run.querySession((session) => session.save_checkpoint());
  return (
    <div class="split-view">
      <Panel title="Export the rules">
        {errorMessage.value && <Notice severity="error">{errorMessage.value}</Notice>}
        <ExportViewer exportRules={exportRules} fileStem={fileStem} />
        <div class="action-section">
          <h3>A report to print or pass on</h3>
          <p class="hint">
            The figures, warnings, rules and charts in one HTML file, with no rows.
          </p>
          <DownloadButton
            fileName={`${fileStem}-report.html`}
            getContent={() =>
              run.querySession((session) => session.export_report_html(learnerIndex, sourceName))
            }
            onError={showError}
          >
            Save as HTML
          </DownloadButton>
        </div>
        <div class="action-section">
          <h3>A private checkpoint, to continue later</h3>
          <p class="hint">
            It holds rows of your data, often all. Share it only as you would the data.
          </p>
          <DownloadButton
            fileName={`${fileStem}-private.checkpoint`}
            icon="lock"
            getContent={getCheckpoint}
            onError={showError}
          >
            Save private checkpoint
          </DownloadButton>
        </div>
      </Panel>
      <Panel title="Use the rules">
        <div class="stack">
          <ScoreFileSection loadModel={loadModel} trainingReadOptions={activeSetup.value.file} />
          <PredictRowSection loadModel={loadModel} />
          <ResumeSection
            getCheckpoint={getCheckpoint}
            editState={run.hasEdits.value ? "edited" : "unedited"}
          />
        </div>
      </Panel>
    </div>
  );
}

function createModelAccessors(run: ClassificationRun, learnerIndex: number) {
  const exportRules: RuleExporter = (format, dialect) =>
    run.querySession((session) => session.export_rules(learnerIndex, format, dialect));
  const loadModel: ModelLoader = async () => {
    const json = await exportRules("json", "sqlite");
    if (json !== undefined) return { bytes: new TextEncoder().encode(json) };
    // A learner without rules has no JSON export, so it predicts from a checkpoint.
    return run.querySession(async (session) => ({
      bytes: await session.save_checkpoint(),
      learnerName: await session.get_learner_name(learnerIndex),
    }));
  };
  return { exportRules, loadModel };
}
