import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { ModelLoader } from "../state/file-scorer.ts";
import { type SavedModel, savedModel } from "../state/saved-model.ts";
import { Panel } from "../ui/panel.tsx";
import { Select } from "../ui/select.tsx";
import { runInWorker } from "../worker/start-worker.ts";
import { ExportViewer, type RuleExporter } from "./export-viewer.tsx";
import { getFileStem } from "./get-file-stem.ts";
import { PredictRowSection } from "./predict-row-section.tsx";
import { ResumeSection } from "./resume-section.tsx";
import { ScoreFileSection } from "./score-file-section.tsx";

/** The actions available for an opened JSON export or checkpoint. */
export function SavedModelPanel({ model }: { model: SavedModel }) {
  const learnerName = useSignal(model.learners[0]);
  const { exportRules, loadModel } = useMemo(
    () => createModelAccessors(model.bytes, learnerName.value),
    [learnerName.value],
  );
  const closePanel = () => {
    savedModel.value = undefined;
  };
  const reopenPanel = () => {
    savedModel.value = model;
  };
  const actions = (
    <>
      {model.learners.length > 1 && (
        <Select
          label="Saved learner"
          value={learnerName.value}
          options={model.learners.map((name) => [name, name] as const)}
          onChange={(name) => {
            learnerName.value = name;
          }}
        />
      )}
      <button type="button" onClick={closePanel}>
        Close
      </button>
    </>
  );
  return (
    <Panel
      title={`${model.is_checkpoint ? "Private checkpoint" : "Saved rules"}: ${model.name}`}
      actions={actions}
    >
      <div class="auto-grid" style={{ "--min-column-width": "26rem" }}>
        <ExportViewer exportRules={exportRules} fileStem={getFileStem(model.name)} />
        <div class="stack">
          <ScoreFileSection loadModel={loadModel} />
          <PredictRowSection loadModel={loadModel} />
          {model.is_checkpoint && (
            <ResumeSection
              getCheckpoint={async () => model.bytes}
              editState="unknown"
              onResume={closePanel}
              onUndo={reopenPanel}
            />
          )}
        </div>
      </div>
    </Panel>
  );
}

function createModelAccessors(bytes: Uint8Array, learnerName: string | undefined) {
  const exportRules: RuleExporter = (format, dialect) =>
    runInWorker(async (wasm) =>
      (await new wasm.ModelHandle(bytes, learnerName)).export_rules(format, dialect),
    );
  const loadModel: ModelLoader = async () => ({ bytes, learnerName });
  return { exportRules, loadModel };
}
