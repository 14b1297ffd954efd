import { useId } from "preact/hooks";
import type { ControlProps } from "./field.tsx";
import "./field.css";

export function CheckboxField({ label, hint, value, onChange }: ControlProps<boolean>) {
  const hintId = useId();
  return (
    <div class="field">
      <label class="checkbox-label">
        <input
          type="checkbox"
          checked={value}
          aria-describedby={hint ? hintId : undefined}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
        {label}
      </label>
      {hint && (
        <p id={hintId} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}
