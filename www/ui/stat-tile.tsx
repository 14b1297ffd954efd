import type { ComponentChildren } from "preact";
import "./stat-tile.css";

interface StatTileProps {
  label: ComponentChildren;
  value: string;
  /** The caption below the value. */
  children?: ComponentChildren;
}

/** One headline metric. Its parent must be a `<dl>`. */
export function StatTile({ label, value, children }: StatTileProps) {
  return (
    <div class="stat-tile">
      <dt>{label}</dt>
      <dd class="stat-value">{value}</dd>
      {children && <dd class="hint">{children}</dd>}
    </div>
  );
}
