import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import "./panel.css";

interface PanelProps {
  title: string;
  /** Controls displayed beside the title. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** One titled section of the page. */
export function Panel({ title, actions, children }: PanelProps) {
  const titleId = useId();
  return (
    <section class="panel stack" aria-labelledby={titleId}>
      <div class="row space-between">
        <h2 id={titleId}>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
