import type { ComponentChildren } from "preact";
import "./notice.css";

export type Severity = "info" | "warning" | "error";

interface NoticeProps {
  severity?: Severity;
  /** Buttons that resolve the notice. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A highlighted one-sentence message. */
export function Notice({ severity = "info", actions, children }: NoticeProps) {
  return (
    <div
      class={`notice row space-between ${severity}`}
      role={severity === "error" ? "alert" : undefined}
    >
      <p>{children}</p>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}
