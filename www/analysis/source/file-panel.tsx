import type { FilePreview } from "#wasm";
import type { DataFile } from "../../state/data-file.ts";
import { activeRun, activeSetup, canUndoResume, undoResume } from "../../state/store.ts";
import { formatRowEstimate, pluralize } from "../../ui/format.ts";
import { Notice } from "../../ui/notice.tsx";
import { ColumnsTable } from "./columns-table.tsx";
import { FileSetupForm } from "./file-setup-form.tsx";
import { WarningList } from "./warning-list.tsx";
import "./file-panel.css";

/** The file's preview and setup. It collapses when the run starts, and remains editable. */
export function FilePanel({ dataFile }: { dataFile: DataFile }) {
  const preview = dataFile.preview.value;
  const error = dataFile.error.value;
  const isBeforeRun = !activeRun.value;
  const errorNotice = error && <Notice severity="error">{error}</Notice>;
  if (dataFile.checkpoint) {
    const undoButton = canUndoResume() && (
      <button type="button" onClick={undoResume}>
        Undo
      </button>
    );
    return (
      <Notice actions={undoButton}>
        This file continues an earlier run, with the same label, columns and settings. The figures
        count the rows of both.
      </Notice>
    );
  }
  if (!preview) return errorNotice || <p class="panel secondary-text">Looking at the file…</p>;
  return (
    <details class="panel file-panel" open={isBeforeRun} aria-busy={dataFile.isLoading.value}>
      <summary>
        {isBeforeRun ? "Check the label, then press Run." : "Label and columns."}{" "}
        <span class="secondary-text">{summarizePreview(preview)}</span>
      </summary>
      <div class="stack">
        {errorNotice}
        <FileSetupForm preview={preview} fileSetup={activeSetup.value.file} />
        {isBeforeRun && <WarningList dataFile={dataFile} />}
        <ColumnsTable columns={preview.columns} fileSetup={activeSetup.value.file} />
      </div>
    </details>
  );
}

function summarizePreview(preview: FilePreview): string {
  const featureCount = preview.columns.filter(({ role }) => role === "feature").length;
  const orderText = preview.order === "time" ? "in time order" : "not in time order";
  const modelNoun = activeSetup.value.file.unlabelled ? "Groups" : "Rules";
  return `${formatRowEstimate(preview)}, ${orderText}. ${modelNoun} can use ${featureCount} of ${pluralize(preview.columns.length, "column")}.`;
}
