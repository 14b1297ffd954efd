import type { ChartColor } from "#wasm";
import { formatPercent } from "./format.ts";
import { toCssColor } from "./to-css-color.ts";
import "./percent-bar.css";

/** Displays `fraction` as a percentage above a bar. */
export function PercentBar({ fraction, color }: { fraction: number | null; color: ChartColor }) {
  return (
    <span
      class="percent-bar number"
      style={{ "--bar-color": toCssColor(color), "--bar-fraction": fraction ?? 0 }}
    >
      {formatPercent(fraction)}
    </span>
  );
}
