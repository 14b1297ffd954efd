import type { ReadOptions } from "#wasm";
import { Field } from "../ui/field.tsx";
import { SelectField } from "../ui/select.tsx";

interface ReadOptionsFormProps {
  value: ReadOptions;
  onChange: (options: ReadOptions) => void;
}

/** Resolves what a second file can leave ambiguous: date order, decimal separator and sheet. */
export function ReadOptionsForm({ value, onChange }: ReadOptionsFormProps) {
  return (
    <div class="auto-grid" style={{ "--min-column-width": "9rem" }}>
      <SelectField
        label="01/02/2024 is"
        value={value.day_first ?? null}
        options={[
          [null, "As the file shows"],
          [true, "1 February"],
          [false, "2 January"],
        ]}
        onChange={(isDayFirst) => onChange({ ...value, day_first: isDayFirst })}
      />
      <SelectField
        label="Decimal mark"
        value={value.decimal_comma ?? null}
        options={[
          [null, "As the file shows"],
          [false, "Point: 1.5"],
          [true, "Comma: 1,5"],
        ]}
        onChange={(isComma) => onChange({ ...value, decimal_comma: isComma })}
      />
      <Field label="Sheet of a workbook">
        {(attributes) => (
          <input
            {...attributes}
            placeholder="The first with a table"
            defaultValue={value.sheet ?? ""}
            onChange={(event) => onChange({ ...value, sheet: event.currentTarget.value || null })}
          />
        )}
      </Field>
    </div>
  );
}
