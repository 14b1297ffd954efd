import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { FilePreview, ReadOptions } from "#wasm";
import { ResumePreview } from "../state/resume-preview.ts";
import { resumeCheckpoint } from "../state/store.ts";
import { FileButton } from "../ui/file-button.tsx";
import { formatRowEstimate } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { ReadOptionsForm } from "./read-options-form.tsx";

const EDIT_WARNINGS = {
  edited: "Your edits to the rules will be lost, because the rules are fitted again.",
  unknown: "Any edits in the checkpoint will be lost, because the rules are fitted again.",
  unedited: undefined,
};

interface ResumeSectionProps {
  getCheckpoint: () => Promise<Uint8Array>;
  /** Whether the checkpoint's rules have been edited. */
  editState: keyof typeof EDIT_WARNINGS;
  onResume?: () => void;
  onUndo?: () => void;
}

/** Previews another file, and resumes a checkpoint with it once the user confirms. */
export function ResumeSection({ getCheckpoint, editState, onResume, onUndo }: ResumeSectionProps) {
  const selectedFile = useSignal<File>();
  const readOptions = useSignal<ReadOptions>({});
  const resumePreview = useMemo(
    () =>
      selectedFile.value && new ResumePreview(getCheckpoint, selectedFile.value, readOptions.value),
    [selectedFile.value, readOptions.value],
  );
  useEffect(() => () => resumePreview?.dispose(), [resumePreview]);

  async function resumeRun() {
    const input = await resumePreview?.loadResumeInput();
    if (!input) return;
    resumeCheckpoint(input.file, input.checkpoint, input.setup, onUndo);
    onResume?.();
    // The new results, and the Undo button, are at the top of the page.
    scrollTo(0, 0);
  }
  const selectFile = (file: File | undefined) => {
    selectedFile.value = file;
  };
  const preview = resumePreview?.preview.value;
  const error = resumePreview?.error.value;
  const isBlocked = Boolean(error || preview?.warnings.some(({ blocking }) => blocking));
  const canResume = preview && !isBlocked;
  return (
    <div class="action-section">
      <h3>Go on learning</h3>
      <p class="hint">
        Add newer labelled rows with the same columns. The file is checked first, and you can undo
        it.
      </p>
      <FileButton label="Continue with a file" onSelect={selectFile} />
      {resumePreview && (
        <div class="stack compact">
          {error ? (
            <Notice severity="error">{error}</Notice>
          ) : (
            <PreviewSummary fileName={resumePreview.file.name} preview={preview} />
          )}
          {canResume && EDIT_WARNINGS[editState] && (
            <Notice severity="warning">{EDIT_WARNINGS[editState]}</Notice>
          )}
          <details open={isBlocked}>
            <summary>How the added file is read</summary>
            <ReadOptionsForm
              value={readOptions.value}
              onChange={(options) => {
                readOptions.value = options;
              }}
            />
          </details>
          <div class="row">
            {canResume && (
              <button
                type="button"
                class="primary"
                disabled={resumePreview.isConfirmed.value}
                onClick={resumeRun}
              >
                Learn from this file
              </button>
            )}
            <button type="button" onClick={() => selectFile(undefined)}>
              Keep the current rules
            </button>
          </div>
        </div>
      )}
    </div>
  );
}

function PreviewSummary({ fileName, preview }: { fileName: string; preview?: FilePreview }) {
  return (
    <>
      <p role="status">
        <b>{fileName}</b>:{" "}
        {preview ? `${formatRowEstimate(preview)}, not learned yet.` : "Checking…"}
      </p>
      {preview?.warnings.map(({ message, example, blocking }) => (
        <Notice key={message} severity={blocking ? "error" : "warning"}>
          {message}
          {example !== null && ` For example: “${example}”.`}
        </Notice>
      ))}
    </>
  );
}
