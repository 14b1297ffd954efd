import { useId } from "preact/hooks";
import type { SelectFieldProps } from "./select.tsx";
import "./segmented-control.css";

/** A radio group for a few options. */
export function SegmentedControl<const Value>({
  label,
  value,
  options,
  onChange,
}: SelectFieldProps<Value>) {
  const groupName = useId();
  return (
    <fieldset class="segmented-control" aria-label={label}>
      {options.map(([optionValue, optionLabel]) => (
        <label key={optionValue}>
          <input
            type="radio"
            name={groupName}
            checked={optionValue === value}
            onChange={() => onChange(optionValue)}
          />
          {optionLabel}
        </label>
      ))}
    </fieldset>
  );
}
