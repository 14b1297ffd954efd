import type { ChartColor } from "#wasm";

const PALETTE_SIZE = 8;

/** Returns the CSS variable that the charts use for `color`. */
export function toCssColor(color: ChartColor): string {
  if (typeof color === "string") return `var(--${color})`;
  if ("class" in color) return `var(--class-${color.class % PALETTE_SIZE})`;
  return `var(--series-${color.series % PALETTE_SIZE})`;
}
