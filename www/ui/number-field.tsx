import { useSignal } from "@preact/signals";
import { type ControlProps, Field } from "./field.tsx";

interface NumberFieldProps extends ControlProps<number> {
  min?: number;
  max?: number;
  step?: number | "any";
}

export function NumberField({
  label,
  hint,
  value,
  onChange,
  step = "any",
  ...range
}: NumberFieldProps) {
  // Separate from `value`, so that a render during a run does not overwrite uncommitted input.
  const draftText = useSignal<string>();
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          {...attributes}
          {...range}
          type="number"
          required
          step={step}
          value={draftText.value ?? value}
          onInput={(event) => {
            draftText.value = event.currentTarget.value;
          }}
          onChange={({ currentTarget }) => {
            if (!currentTarget.reportValidity()) return;
            onChange(currentTarget.valueAsNumber);
            draftText.value = undefined;
          }}
        />
      )}
    </Field>
  );
}
