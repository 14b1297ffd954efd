import { type ControlProps, Field } from "./field.tsx";

export type SelectOption<Value> = readonly [value: Value, label: string];

export interface SelectFieldProps<Value> extends ControlProps<Value> {
  options: readonly SelectOption<Value>[];
}

/** A `<select>` with values of any type and no visible label, for table cells and toolbars. */
export function Select<const Value>({
  label,
  value,
  options,
  onChange,
  ...attributes
}: Omit<SelectFieldProps<Value>, "label" | "hint"> & { label?: string; id?: string }) {
  const selectOption = (index: number) => options[index] && onChange(options[index][0]);
  return (
    <select
      {...attributes}
      aria-label={label}
      value={String(value)}
      onChange={(event) => selectOption(event.currentTarget.selectedIndex)}
    >
      {options.map(([optionValue, optionLabel]) => (
        <option key={optionValue} value={String(optionValue)}>
          {optionLabel}
        </option>
      ))}
    </select>
  );
}

export function SelectField<const Value>({ label, hint, ...selectProps }: SelectFieldProps<Value>) {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => <Select {...attributes} {...selectProps} />}
    </Field>
  );
}
