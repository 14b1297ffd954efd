import type { Warning } from "#wasm";
import { activeFile, activeSetup, pageError, updateFileSetup } from "../../state/store.ts";
import { downloadFile } from "../../ui/download-file.ts";
import { Notice, type Severity } from "../../ui/notice.tsx";
import { getErrorMessage } from "../../worker/get-error-message.ts";
import { runInWorker } from "../../worker/start-worker.ts";

/** One warning, with a button for each of its remedies. */
export function WarningNotice({ warning, severity }: { warning: Warning; severity: Severity }) {
  const fixes = activeFile.value?.checkpoint ? [] : warning.remedies;
  const actions = fixes.map(({ label, change }) => (
    <button key={label} type="button" onClick={() => updateFileSetup(change)}>
      {label}
    </button>
  ));
  if (warning.kind === "malformed") {
    actions.push(
      <button type="button" onClick={downloadRejectedRows}>
        Download those rows
      </button>,
    );
  }
  return (
    <Notice severity={severity} actions={actions.length > 0 && actions}>
      {warning.message}
      {warning.example !== null && (
        <span class="secondary-text"> For example: “{warning.example}”.</span>
      )}
    </Notice>
  );
}

async function downloadRejectedRows() {
  const file = activeFile.value?.file;
  const fileSetup = activeSetup.value.file;
  if (!file) return;
  try {
    const csv = await runInWorker((wasm) => wasm.export_rejected_rows(file, fileSetup));
    downloadFile("rows-left-out.csv", csv, "text/csv");
  } catch (error) {
    pageError.value = getErrorMessage(error);
  }
}
