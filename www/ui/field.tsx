import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import "./field.css";

/** The props of every labeled control. */
export interface ControlProps<Value> {
  label: string;
  hint?: ComponentChildren;
  value: Value;
  /** Called when the user commits a value, not on each keystroke or drag event. */
  onChange: (value: Value) => void;
}

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  /** The formatted value, for a control that does not display it. */
  valueText?: string;
  children: (attributes: { id: string; "aria-describedby"?: string }) => ComponentChildren;
}

/** Wraps a control with a label above it and a hint below it. */
export function Field({ label, hint, valueText, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <div class="row space-between">
        <label for={id}>{label}</label>
        {valueText && <b class="number">{valueText}</b>}
      </div>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}
