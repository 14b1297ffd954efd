import { useSignal } from "@preact/signals";
import { ClassificationRun } from "../state/run.ts";
import { catalog } from "../state/setup.ts";
import { activeRun, activeSetup, updateSetup } from "../state/store.ts";
import { SegmentedControl } from "../ui/segmented-control.tsx";
import { ComponentListEditor } from "./component-list-editor.tsx";
import { ConfusionMatrix } from "./confusion-matrix.tsx";
import { DetectorMetricsTable } from "./detector-metrics-table.tsx";
import { LearnerMetricsTable } from "./learner-metrics-table.tsx";
import { MetricChart } from "./metric-chart.tsx";
import { MultiSeedSection } from "./multi-seed-section.tsx";
import { SettingsForm } from "./settings-form.tsx";
import { StreamEditor } from "./stream-editor.tsx";
import "./comparison-panel.css";

const TAB_OPTIONS = [
  ["learners", "Learners"],
  ["stream", "Stream"],
  ["protocol", "Protocol"],
  ["detectors", "Detectors"],
] as const;

/** Configures and displays a comparison of learners. It queries nothing while collapsed. */
export function ComparisonPanel() {
  const isExpanded = useSignal(false);
  return (
    <details
      class="panel comparison-panel"
      onToggle={(event) => {
        isExpanded.value = event.currentTarget.open;
      }}
    >
      <summary>
        <h2>Compare learners</h2>
        <span class="secondary-text">
          Trees and other baselines, generators, protocols and drift detectors.
        </span>
      </summary>
      {isExpanded.value && (
        <div class="stack">
          <ComparisonSettings />
          <ComparisonResults />
          {activeSetup.value.stream && <MultiSeedSection key={JSON.stringify(activeSetup.value)} />}
        </div>
      )}
    </details>
  );
}

function ComparisonSettings() {
  const activeTab = useSignal<(typeof TAB_OPTIONS)[number][0]>("learners");
  const { learners, detectors, protocol, stream } = activeSetup.value;
  return (
    <section class="stack" aria-label="Settings of the comparison">
      <SegmentedControl
        label="Settings shown"
        value={activeTab.value}
        options={TAB_OPTIONS}
        onChange={(tab) => {
          activeTab.value = tab;
        }}
      />
      {activeTab.value === "learners" && (
        <ComponentListEditor
          noun="learner"
          hint="All get the same rows. The first gives the headline figures. Add one twice to compare two settings."
          specs={catalog.learners}
          configs={learners}
          minCount={1}
          onChange={(learners) => updateSetup({ learners })}
        />
      )}
      {activeTab.value === "stream" &&
        (stream ? (
          <StreamEditor stream={stream} />
        ) : (
          <p class="secondary-text">Pick a sample to edit its generator and drifts.</p>
        ))}
      {activeTab.value === "protocol" && (
        <SettingsForm
          spec={catalog.protocol}
          values={protocol}
          onChange={(protocol) => updateSetup({ protocol })}
        />
      )}
      {activeTab.value === "detectors" && (
        <ComponentListEditor
          noun="detector"
          hint="Each watches every learner, and its alarms are marked on the charts."
          specs={catalog.detectors}
          configs={detectors}
          minCount={0}
          onChange={(detectors) => updateSetup({ detectors })}
        />
      )}
    </section>
  );
}

function ComparisonResults() {
  const run = activeRun.value;
  if (!(run instanceof ClassificationRun)) return null;
  const report = run.summary.value?.report;
  if (!report) return null;
  return (
    <div key={run.key} class="stack">
      <LearnerMetricsTable report={report} />
      <DetectorMetricsTable report={report} />
      <div class="auto-grid" style={{ "--min-column-width": "24rem" }}>
        <MetricChart run={run} chartIndex={0} />
        <MetricChart run={run} chartIndex={1} />
      </div>
      <ConfusionMatrix run={run} report={report} />
    </div>
  );
}
