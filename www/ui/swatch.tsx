import type { ComponentChildren } from "preact";
import type { ChartColor } from "#wasm";
import { toCssColor } from "./to-css-color.ts";
import "./swatch.css";

/** A label preceded by a dot of `color`. */
export function Swatch({ color, children }: { color: ChartColor; children: ComponentChildren }) {
  return (
    <span class="swatch" style={{ "--swatch-color": toCssColor(color) }}>
      {children}
    </span>
  );
}
