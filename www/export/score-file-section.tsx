import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { ReadOptions, ScoringSummary } from "#wasm";
import { FileScorer, type ModelLoader } from "../state/file-scorer.ts";
import { downloadFile } from "../ui/download-file.ts";
import { FileButton } from "../ui/file-button.tsx";
import { pluralize } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/notice.tsx";
import { getFileStem } from "./get-file-stem.ts";
import { ReadOptionsForm } from "./read-options-form.tsx";

const OUTPUT_SUFFIXES = { scored: "scored", abstained: "to-label" };
type OutputKind = keyof typeof OUTPUT_SUFFIXES;

interface ScoreFileSectionProps {
  loadModel: ModelLoader;
  /** The options that the training file was parsed with. */
  trainingReadOptions?: ReadOptions;
}

/** Scores a second file, and rescores it whenever the rules change. */
export function ScoreFileSection({ loadModel, trainingReadOptions }: ScoreFileSectionProps) {
  const selectedFile = useSignal<File>();
  const readOptions = useSignal<ReadOptions>({
    day_first: trainingReadOptions?.day_first,
    decimal_comma: trainingReadOptions?.decimal_comma,
  });
  // Replaced during the render and not in an effect, so that no render has outdated outputs.
  const scorer = useMemo(
    () => selectedFile.value && new FileScorer(loadModel, selectedFile.value, readOptions.value),
    [loadModel, selectedFile.value, readOptions.value],
  );
  useEffect(() => () => scorer?.dispose(), [scorer]);

  const selectFile = (file: File | undefined) => {
    selectedFile.value = file;
  };
  return (
    <div class="action-section">
      <h3>Score new rows</h3>
      <p class="hint">Adds a prediction, confidence and rule to each row.</p>
      <FileButton label="Choose a file to score" onSelect={selectFile} />
      {scorer && (
        <div class="stack compact">
          <ScoringStatus scorer={scorer} onCancel={() => selectFile(undefined)} />
          <details open={Boolean(scorer.error.value)}>
            <summary>How this file is read</summary>
            <ReadOptionsForm
              value={readOptions.value}
              onChange={(options) => {
                readOptions.value = options;
              }}
            />
          </details>
        </div>
      )}
    </div>
  );
}

function ScoringStatus({ scorer, onCancel }: { scorer: FileScorer; onCancel: () => void }) {
  const { file } = scorer;
  const progress = scorer.progress.value;
  const outputs = scorer.outputs.value;
  const error = scorer.error.value;
  // A click on a button can commit a threshold edit, which starts rescoring. So the buttons remain
  // during rescoring, and a requested download waits for the new outputs.
  const latestResult = useRef<{ file: File; summary: ScoringSummary }>(undefined);
  if (outputs && progress) latestResult.current = { file, summary: progress };
  const summary = latestResult.current?.file === file ? latestResult.current.summary : undefined;
  const requestedOutput = useSignal<OutputKind>();
  const outputKind = requestedOutput.value;
  useEffect(() => {
    if (!outputKind || (summary && !outputs && !error)) return;
    requestedOutput.value = undefined;
    const fileName = `${getFileStem(file.name)}-${OUTPUT_SUFFIXES[outputKind]}.csv`;
    if (outputs) downloadFile(fileName, outputs[outputKind]);
  }, [outputKind, outputs, error, summary]);

  if (error) return <Notice severity="error">{error}</Notice>;
  const renderSaveButton = (kind: OutputKind, label: string) => (
    <button
      type="button"
      onClick={() => {
        requestedOutput.value = kind;
      }}
    >
      <Icon name="download" />
      {label}
    </button>
  );
  return (
    <>
      {summary && (
        <>
          <p role="status" style={{ visibility: outputs ? "visible" : "hidden" }}>
            <b>{file.name}</b>: {summary.text}
          </p>
          {summary.warnings.map((warning) => (
            <Notice key={warning} severity="warning">
              {warning}
            </Notice>
          ))}
          <div class="row">
            {renderSaveButton("scored", "Save scored rows")}
            {summary.abstained_count > 0 &&
              renderSaveButton(
                "abstained",
                `Save ${pluralize(summary.abstained_count, "unanswered row")}, to label`,
              )}
          </div>
        </>
      )}
      {!outputs && (
        <div class="row">
          <progress aria-label={`Scoring ${file.name}`} value={progress?.fraction ?? 0} />
          <span class="hint number">{pluralize(progress?.row_count ?? 0, "row")}</span>
          <button type="button" onClick={onCancel}>
            Stop scoring
          </button>
        </div>
      )}
    </>
  );
}
