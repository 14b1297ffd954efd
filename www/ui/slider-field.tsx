import { useSignal } from "@preact/signals";
import { type ControlProps, Field } from "./field.tsx";

export interface SliderFieldProps extends ControlProps<number> {
  /** The selectable values, in ascending order. */
  stops: readonly number[];
  formatValue: (value: number) => string;
}

export function SliderField({
  label,
  hint,
  value,
  stops,
  formatValue,
  onChange,
}: SliderFieldProps) {
  const draftValue = useSignal<number>();
  const displayedValue = draftValue.value ?? value;
  const readValue = (input: HTMLInputElement) => stops[input.valueAsNumber] ?? value;
  return (
    <Field label={label} hint={hint} valueText={formatValue(displayedValue)}>
      {(attributes) => (
        <input
          {...attributes}
          type="range"
          max={stops.length - 1}
          value={stops.findLastIndex((stop) => stop <= displayedValue)}
          aria-valuetext={formatValue(displayedValue)}
          onInput={(event) => {
            draftValue.value = readValue(event.currentTarget);
          }}
          onChange={(event) => {
            onChange(readValue(event.currentTarget));
            draftValue.value = undefined;
          }}
        />
      )}
    </Field>
  );
}
