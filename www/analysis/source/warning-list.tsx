import type { FilePreview, Warning, WarningKind } from "#wasm";
import type { DataFile } from "../../state/data-file.ts";
import type { Run } from "../../state/run.ts";
import { activeSetup, updateSetup } from "../../state/store.ts";
import { formatClassFraction, pluralize } from "../../ui/format.ts";
import { Notice, type Severity } from "../../ui/notice.tsx";
import { findActiveLeaks, LeakNotices } from "./leak-question.tsx";
import { WarningNotice } from "./warning-notice.tsx";

/** These describe how the file was parsed, and do not affect the validity of the results. */
const INFORMATIONAL_KINDS: WarningKind[] = [
  "id",
  "merged",
  "header",
  "encoding",
  "unlabelled",
  "sorted",
  // Only for a column that is already excluded.
  "leak",
];
/** In a binary problem, a class below this fraction of the rows is probably the positive class. */
const MAX_MINORITY_FRACTION = 1 / 3;

/**
 * The file's warnings, each with its fixes. With a `run`, informational ones are collapsed. Without
 * one, the toolbar displays the leaks.
 */
export function WarningList({ dataFile, run }: { dataFile: DataFile; run?: Run }) {
  const preview = dataFile.preview.value;
  const source = run?.summary.value?.report ?? preview;
  if (!source) return null;
  const { explain, file: fileSetup } = activeSetup.value;
  const minorityClass =
    preview && explain === null && !fileSetup.unlabelled && findMinorityClass(preview);
  const leakWarnings = findActiveLeaks(source);
  const warnings = source.warnings.filter(
    (warning) => !leakWarnings.includes(warning) && warning.kind !== "rare-class",
  );
  const renderWarnings = (predicate: (warning: Warning) => boolean) =>
    warnings
      .filter(predicate)
      .map((warning) => (
        <WarningNotice key={warning.message} warning={warning} severity={getSeverity(warning)} />
      ));
  const infoNotices = renderWarnings(isInformational);
  if (warnings.length + (run ? leakWarnings.length : 0) === 0 && !minorityClass) return null;
  return (
    // Each fix derives from its preview's setup, so a stale one would revert the latest change.
    <fieldset class="stack compact" aria-label="Warnings" disabled={dataFile.isLoading.value}>
      {renderWarnings(({ blocking }) => blocking)}
      {run && <LeakNotices leakWarnings={leakWarnings} />}
      {renderWarnings((warning) => !warning.blocking && !isInformational(warning))}
      {minorityClass && <MinorityClassNotice {...minorityClass} preview={preview} />}
      {!run && infoNotices}
      {run && infoNotices.length > 0 && (
        <details class="info-notices">
          <summary>{pluralize(infoNotices.length, "note")} on how the file was read</summary>
          <div class="stack compact">{infoNotices}</div>
        </details>
      )}
    </fieldset>
  );
}

function isInformational({ kind, blocking }: Warning): boolean {
  return !blocking && INFORMATIONAL_KINDS.includes(kind);
}

function getSeverity(warning: Warning): Severity {
  if (warning.blocking) return "error";
  // These explain how a column decided the order, and offer the alternative.
  const isOrderReason =
    warning.kind === "order" && warning.column !== null && warning.remedies.length > 0;
  return isOrderReason || isInformational(warning) ? "info" : "warning";
}

interface MinorityClassNoticeProps {
  name: string;
  fraction: number;
  preview: FilePreview;
}

function MinorityClassNotice({ name, fraction, preview }: MinorityClassNoticeProps) {
  const explainButton = (
    <button type="button" onClick={() => updateSetup({ explain: name })}>
      Explain “{name}”
    </button>
  );
  return (
    <Notice actions={explainButton}>
      Only {formatClassFraction(fraction, preview)} of rows have {preview.target} “{name}”. If those
      are your question, ask for rules about them alone.
    </Notice>
  );
}

function findMinorityClass({ classes, rare_class }: FilePreview) {
  return classes.find(
    ({ name, fraction }) =>
      name === rare_class || (classes.length === 2 && fraction < MAX_MINORITY_FRACTION),
  );
}
