import { useSignal } from "@preact/signals";
import type { DatePart, FilePreview } from "#wasm";
import { catalog, type FileSetup } from "../../state/setup.ts";
import { activeRun, activeSetup, updateFileSetup, updateSetup } from "../../state/store.ts";
import { CheckboxField } from "../../ui/checkbox-field.tsx";
import { Field } from "../../ui/field.tsx";
import { formatClassFraction } from "../../ui/format.ts";
import { SelectField } from "../../ui/select.tsx";
import { ClusterCountField } from "./cluster-count-field.tsx";
import { RowOrderFields } from "./row-order-fields.tsx";

const MAX_LISTED_CLASSES = 4;
const HOLDOUT_OPTIONS = [
  [0, "None: use cross-validation"],
  [0.1, "A tenth"],
  [0.2, "A fifth"],
  [0.3, "Three tenths"],
  [0.5, "Half"],
] as const;
const DATE_PART_OPTIONS: [DatePart, string][] = [
  ["weekday", "Weekday"],
  ["month", "Month"],
  ["hour", "Hour"],
  ["instant", "The moment itself"],
];
const DEFAULT_DATE_PARTS: DatePart[] = ["weekday", "month", "hour"];

/** Selects a file's sheet, target column, row order, holdout fraction and date parts. */
export function FileSetupForm({
  preview,
  fileSetup,
}: {
  preview: FilePreview;
  fileSetup: FileSetup;
}) {
  const target = fileSetup.target ?? preview.target ?? "";
  const isUnlabeled = fileSetup.unlabelled;
  const columnOptions = preview.columns.map(({ name }) => [name, name] as const);
  const order = fileSetup.order ?? preview.order;
  const isTargetNumeric = preview.columns.some(
    ({ name, type }) => name === target && type === "numeric",
  );
  const isBinary = preview.classes.length === 2;
  return (
    <div class="auto-grid file-setup-form">
      {preview.sheets.length > 1 && (
        <SelectField
          label="Sheet"
          value={fileSetup.sheet ?? preview.sheet ?? ""}
          options={preview.sheets.map((sheet) => [sheet, sheet] as const)}
          onChange={(sheet) =>
            updateSetup({ file: { ...catalog.defaults.file, sheet }, explain: null })
          }
        />
      )}
      <SelectField
        label="Label: the column to predict"
        hint={
          isUnlabeled
            ? "Alike rows are put in groups, each described in words."
            : formatClassDistribution(preview)
        }
        value={isUnlabeled ? "" : target}
        options={[["", "No label: find groups"], ...columnOptions]}
        onChange={(name) =>
          updateFileSetup({
            target: name || null,
            unlabelled: name === "",
            cuts: [],
            time: fileSetup.time === name ? null : fileSetup.time,
            group: fileSetup.group === name ? null : fileSetup.group,
            ignore: fileSetup.ignore.filter((other) => other !== name),
          })
        }
      />
      {isUnlabeled && (
        <SelectField
          label="Compare the groups with"
          hint="A column that is kept out of sight, to judge the groups by."
          value={fileSetup.target ?? ""}
          options={[["", "Nothing"], ...columnOptions]}
          onChange={(name) => updateFileSetup({ target: name || null, cuts: [] })}
        />
      )}
      {((isTargetNumeric && !isBinary) || fileSetup.cuts.length > 0) && (
        <CutPointsField cutPoints={fileSetup.cuts} />
      )}
      {/* Once there is a run, this field is beside its results. */}
      {isUnlabeled && !activeRun.value && <ClusterCountField />}
      <RowOrderFields preview={preview} fileSetup={fileSetup} />
      {order === "none" && !isUnlabeled && (
        <SelectField
          label="Rows kept aside for testing"
          hint={
            activeSetup.value.holdout === 0
              ? "The rules learn from every row, and cross-validation estimates their score."
              : "The rules never see these rows, and are scored on them."
          }
          value={activeSetup.value.holdout}
          options={HOLDOUT_OPTIONS}
          onChange={(holdout: number) => updateSetup({ holdout })}
        />
      )}
      {preview.columns.some(({ type }) => type === "date") && (
        <DatePartsField enabledParts={fileSetup.date_parts ?? DEFAULT_DATE_PARTS} />
      )}
    </div>
  );
}

function formatClassDistribution(preview: FilePreview): string {
  const { classes } = preview;
  const entries = classes
    .slice(0, MAX_LISTED_CLASSES)
    .map(({ name, fraction }) => `${name}: ${formatClassFraction(fraction, preview)}`);
  const omittedCount = classes.length - entries.length;
  return [...entries, ...(omittedCount > 0 ? [`${omittedCount} more`] : [])].join(" · ");
}

function CutPointsField({ cutPoints }: { cutPoints: number[] }) {
  const draftText = useSignal<string>();
  function commitInput(input: HTMLInputElement) {
    const values = input.value
      .split(/[\s;]+|,\s|,$/)
      .filter(Boolean)
      .map(Number);
    input.setCustomValidity(
      values.every(Number.isFinite)
        ? ""
        : "Type numbers such as 10 25.5 100, with spaces between them.",
    );
    if (!input.reportValidity()) return;
    updateFileSetup({ cuts: [...new Set(values)].sort((a, b) => a - b) });
    draftText.value = undefined;
  }
  return (
    <Field label="Cut the label into ranges at" hint="Numbers, with spaces between them.">
      {(attributes) => (
        <input
          {...attributes}
          type="text"
          value={draftText.value ?? cutPoints.join(" ")}
          onInput={(event) => {
            draftText.value = event.currentTarget.value;
          }}
          onChange={(event) => commitInput(event.currentTarget)}
        />
      )}
    </Field>
  );
}

function DatePartsField({ enabledParts }: { enabledParts: DatePart[] }) {
  const setPartEnabled = (changedPart: DatePart, isEnabled: boolean) => {
    const allParts = DATE_PART_OPTIONS.map(([part]) => part);
    updateFileSetup({
      date_parts: allParts.filter((part) =>
        part === changedPart ? isEnabled : enabledParts.includes(part),
      ),
    });
  };
  return (
    <fieldset class="row">
      <legend>From dates, use</legend>
      {DATE_PART_OPTIONS.map(([part, label]) => (
        <CheckboxField
          key={part}
          label={label}
          value={enabledParts.includes(part)}
          onChange={(isEnabled) => setPartEnabled(part, isEnabled)}
        />
      ))}
    </fieldset>
  );
}
