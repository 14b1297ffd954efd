// The page layout. User choices live in state/store.ts, and components read run results with
// `useSessionQuery`.

import { ClassificationResults } from "./analysis/results/classification-results.tsx";
import { HeadlineMetrics } from "./analysis/results/headline-metrics.tsx";
import { Toolbar } from "./analysis/results/toolbar.tsx";
import { TuningForm } from "./analysis/results/tuning-form.tsx";
import { ClusterCountField } from "./analysis/source/cluster-count-field.tsx";
import { FilePanel } from "./analysis/source/file-panel.tsx";
import { SourcePicker } from "./analysis/source/source-picker.tsx";
import { WarningList } from "./analysis/source/warning-list.tsx";
import { ClusteringMetrics, ClusteringResults } from "./clustering/clustering-results.tsx";
import { SavedModelPanel } from "./export/saved-model-panel.tsx";
import { ComparisonPanel } from "./lab/comparison-panel.tsx";
import { LessonPanel } from "./lab/lesson-panel.tsx";
import { ReproductionPanel } from "./lab/reproduction-panel.tsx";
import { ClassificationRun, ClusteringRun } from "./state/run.ts";
import { savedModel } from "./state/saved-model.ts";
import { activeFile, activeRun, pageError } from "./state/store.ts";
import { Icon } from "./ui/icon.tsx";
import { Notice } from "./ui/notice.tsx";
import "./app.css";

export function App() {
  const run = activeRun.value;
  const dataFile = activeFile.value;
  const model = savedModel.value;
  return (
    <div class="app stack">
      <header class="app-header row space-between">
        <div class="row">
          <img src="icon.svg" alt="" width="28" height="28" />
          <h1>Hoeffding Rules</h1>
          <p class="secondary-text">Short IF-THEN rules from your rows, learned as you watch.</p>
        </div>
        <p class="secondary-text">
          <Icon name="lock" /> Your file never leaves this tab.
        </p>
      </header>
      <main class="stack">
        {pageError.value && <Notice severity="error">{pageError.value}</Notice>}
        <SourcePicker />
        {model && <SavedModelPanel key={model.key} model={model} />}
        <Toolbar />
        {run instanceof ClassificationRun && <LessonPanel key={`lesson-${run.key}`} run={run} />}
        {dataFile && <FilePanel dataFile={dataFile} />}
        {run instanceof ClassificationRun && (
          <section class="panel stack" aria-label="Scores and settings">
            <HeadlineMetrics run={run} />
            {dataFile && <WarningList dataFile={dataFile} run={run} />}
            <TuningForm run={run} />
          </section>
        )}
        {run instanceof ClassificationRun && <ClassificationResults key={run.key} run={run} />}
        {run instanceof ClusteringRun && (
          <section class="panel stack" aria-label="Scores and settings">
            <ClusteringMetrics run={run} />
            {dataFile && <WarningList dataFile={dataFile} run={run} />}
            <div class="row">
              <ClusterCountField />
            </div>
          </section>
        )}
        {run instanceof ClusteringRun && <ClusteringResults key={run.key} run={run} />}
        <ComparisonPanel />
        <ReproductionPanel />
      </main>
      <footer class="hint">
        After Le, Stahl, Gaber, Gomes and Di Fatta, “On expressiveness and uncertainty awareness in
        rule-based classification for data streams”. Free software under the MIT licence.
      </footer>
    </div>
  );
}
