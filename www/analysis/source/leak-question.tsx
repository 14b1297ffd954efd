import type { FilePreview, Report, Warning } from "#wasm";
import type { DataFile } from "../../state/data-file.ts";
import { activeFile, activeSetup, updateFileSetup } from "../../state/store.ts";
import { Notice } from "../../ui/notice.tsx";
import { WarningNotice } from "./warning-notice.tsx";

/** Returns the leak warnings about columns that the rules can still use. */
export function findActiveLeaks({
  warnings,
  columns,
}: Pick<FilePreview | Report, "warnings" | "columns">): Warning[] {
  const isFeature = (name: string) =>
    columns.some((column) => column.name === name && column.role === "feature");
  return warnings.filter(
    ({ kind, column }) => kind === "leak" && (column === null || isFeature(column)),
  );
}

/** Asks about the suspected leaks before the run. It does not block the run. */
export function LeakQuestion({ dataFile }: { dataFile: DataFile }) {
  const preview = dataFile.preview.value;
  const leakWarnings = preview ? findActiveLeaks(preview) : [];
  if (leakWarnings.length === 0) return null;
  return (
    <fieldset class="leak-question stack compact" disabled={dataFile.isLoading.value}>
      <legend>Before you run: the label may leak into other columns</legend>
      <LeakNotices leakWarnings={leakWarnings} />
    </fieldset>
  );
}

export function LeakNotices({ leakWarnings }: { leakWarnings: Warning[] }) {
  return (
    <>
      {leakWarnings.map((warning) => (
        <WarningNotice key={warning.message} warning={warning} severity="warning" />
      ))}
      {!activeFile.value?.checkpoint && <IgnoreLeaksNotice leakWarnings={leakWarnings} />}
    </>
  );
}

function IgnoreLeaksNotice({ leakWarnings }: { leakWarnings: Warning[] }) {
  const columnNames = leakWarnings.flatMap(({ column }) => column ?? []);
  if (columnNames.length < 2) return null;
  const { ignore, keep } = activeSetup.value.file;
  const changes = {
    ignore: [...ignore, ...columnNames],
    keep: keep.filter((name) => !columnNames.includes(name)),
  };
  const ignoreButton = (
    <button type="button" onClick={() => updateFileSetup(changes)}>
      Leave {columnNames.length === 2 ? "both" : `all ${columnNames.length}`} out
    </button>
  );
  return (
    <Notice severity="warning" actions={ignoreButton}>
      A column that is filled in after the label is known makes the rules look better than they are.
    </Notice>
  );
}
