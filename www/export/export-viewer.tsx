import { useSignal } from "@preact/signals";
import type { ExportFormat, SqlDialect } from "#wasm";
import { useAsyncResult } from "../state/use-async-result.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { SegmentedControl } from "../ui/segmented-control.tsx";
import { Select } from "../ui/select.tsx";
import { DownloadButton } from "./download-button.tsx";

/** Resolves to undefined for a learner without rules. */
export type RuleExporter = (
  format: ExportFormat,
  dialect: SqlDialect,
) => Promise<string | undefined>;

const FORMAT_OPTIONS = [
  ["text", "Text"],
  ["csv", "CSV"],
  ["json", "JSON"],
  ["sql", "SQL"],
] as const;

const DIALECT_OPTIONS = [
  ["sqlite", "SQLite"],
  ["postgres", "PostgreSQL"],
  ["duckdb", "DuckDB"],
  ["spark", "Spark"],
] as const;

const FORMAT_HINTS = {
  text: "For a slide or a message.",
  csv: "For a spreadsheet.",
  json: "To open here again, or to use in the command or a program.",
  sql: "Put it in a SELECT over a table with the same columns. NULL means no answer.",
};

/** In characters. A large tree's full export would be slow to lay out. */
const MAX_PREVIEW_LENGTH = 20_000;
/** Without a byte order mark, Excel decodes the ≤ in a CSV file incorrectly. */
const UTF8_BOM = "\ufeff";

interface ExportViewerProps {
  exportRules: RuleExporter;
  fileStem: string;
}

/** Previews, copies and downloads the rules in each export format. */
export function ExportViewer({ exportRules, fileStem }: ExportViewerProps) {
  const selectedFormat = useSignal<ExportFormat>("text");
  const selectedDialect = useSignal<SqlDialect>("sqlite");
  const format = selectedFormat.value;
  const dialect = selectedDialect.value;
  const result = useAsyncResult(() => exportRules(format, dialect), [exportRules, format, dialect]);
  // Exports again, because the preview can lag behind an edit.
  const getText = async () => (await exportRules(format, dialect)) ?? "";
  const preview = result?.value;
  if (result && preview === undefined) {
    return <p class="secondary-text">{result.error ?? "This learner has no rules to export."}</p>;
  }
  return (
    <div class="stack compact">
      <div class="row space-between">
        <div class="row">
          <SegmentedControl
            label="Export format"
            value={format}
            options={FORMAT_OPTIONS}
            onChange={(value) => {
              selectedFormat.value = value;
            }}
          />
          {format === "sql" && (
            <Select
              label="SQL dialect"
              value={dialect}
              options={DIALECT_OPTIONS}
              onChange={(value) => {
                selectedDialect.value = value;
              }}
            />
          )}
        </div>
        <div class="row">
          <CopyButton label="Copy export" getText={getText} />
          <DownloadButton
            fileName={`${fileStem}-rules.${format === "text" ? "txt" : format}`}
            getContent={async () => (format === "csv" ? UTF8_BOM : "") + (await getText())}
          >
            Save export
          </DownloadButton>
        </div>
      </div>
      <div class="export-preview">
        <ScrollArea label={`Export of ${fileStem}`}>
          <pre>
            {preview?.slice(0, MAX_PREVIEW_LENGTH)}
            {preview &&
              preview.length > MAX_PREVIEW_LENGTH &&
              "\n… Copy or save the export to have it all."}
          </pre>
        </ScrollArea>
      </div>
      <p class="hint">
        {FORMAT_HINTS[format]} It holds no rows, and only the categories that rules use.
      </p>
    </div>
  );
}
