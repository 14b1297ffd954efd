import type { FilePreview } from "#wasm";
import type { FileSetup } from "../../state/setup.ts";
import { updateFileSetup } from "../../state/store.ts";
import { SelectField } from "../../ui/select.tsx";

interface RowOrderFieldsProps {
  preview: FilePreview;
  fileSetup: FileSetup;
}

/** Selects the row order, the time column and the entity column. Each is inferred until it is set. */
export function RowOrderFields({ preview, fileSetup }: RowOrderFieldsProps) {
  const order = fileSetup.order ?? preview.order;
  const columns = preview.columns.filter(({ role }) => role !== "target");
  const timeColumns = columns.filter(
    // Months such as 2024-01 are nominal, and can order the rows.
    ({ name, type }) => type !== "nominal" || name === preview.time_column,
  );
  return (
    <>
      <SelectField
        label="Are the rows in time order?"
        hint={`${describeOrderReason(preview, fileSetup)} ${describeOrderEffect(preview, fileSetup)}`}
        value={order}
        options={[
          ["time", "Yes, oldest first"],
          ["none", "No, or it does not matter"],
          ...(fileSetup.order === null && fileSetup.time === null
            ? []
            : [[null, "Decide from the file"] as const]),
        ]}
        onChange={(order) => updateFileSetup(order === "time" ? { order } : { order, time: null })}
      />
      {timeColumns.length > 0 && (
        <SelectField
          label="Time column"
          hint="Choose one to sort the rows by it, oldest first."
          value={fileSetup.time}
          options={buildColumnOptions(timeColumns, fileSetup.time, preview.time_column)}
          onChange={(time) => updateFileSetup({ time, order: null })}
        />
      )}
      {!fileSetup.unlabelled && (
        <SelectField
          label="Entity column"
          hint="Rows with one value, such as one customer's, are tested together."
          value={fileSetup.group}
          options={buildColumnOptions(columns, fileSetup.group, preview.entity_column)}
          onChange={(group) => updateFileSetup({ group })}
        />
      )}
    </>
  );
}

function buildColumnOptions(
  columns: FilePreview["columns"],
  selectedName: string | null,
  inferredName: string | null,
) {
  const automaticLabel =
    selectedName === null ? `Automatic: ${inferredName ?? "none"}` : "Automatic";
  return [[null, automaticLabel] as const, ...columns.map(({ name }) => [name, name] as const)];
}

function describeOrderReason(preview: FilePreview, { order, time }: FileSetup): string {
  if (order !== null || time !== null) return "You chose this.";
  if (preview.time_column !== null) return `The dates in “${preview.time_column}” are in order.`;
  const isSortedByLabel = preview.warnings.some(({ kind }) => kind === "sorted");
  return isSortedByLabel ? "The file is sorted by its label." : "No dates show a time order.";
}

function describeOrderEffect(preview: FilePreview, { order, unlabelled }: FileSetup): string {
  const modelNoun = unlabelled ? "groups" : "rules";
  if (order === "none") return `The rows are shuffled, and the ${modelNoun} describe them all.`;
  return (order ?? preview.order) === "time"
    ? `The ${modelNoun} follow changes over time.`
    : `The ${modelNoun} describe all the rows.`;
}
