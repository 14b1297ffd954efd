// Number formatting. The locale is fixed, because rule text always uses a decimal point.

import { type FilePreview, format_percent } from "#wasm";

const INTEGER_FORMAT = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const DECIMAL_FORMAT = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const FIXED_DECIMAL_FORMAT = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: "negative",
});

/** Displayed for an undefined value. */
export const MISSING_VALUE = "–";

type Interval = readonly [lower: number, upper: number];

export const formatCount = (count: number) => INTEGER_FORMAT.format(count);

/** For example `1 rule` or `1,200 rules`. */
export const pluralize = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** For example `7,043 rows` or `About 1,200,000 rows`. */
export function formatRowEstimate({
  estimated_row_count,
  is_row_count_exact,
}: FilePreview): string {
  if (estimated_row_count === null) return "Rows";
  if (is_row_count_exact) return pluralize(estimated_row_count, "row");
  return `About ${pluralize(Number(estimated_row_count.toPrecision(2)), "row")}`;
}

export const formatDuration = (seconds: number) =>
  seconds < 90
    ? pluralize(Math.ceil(seconds), "second")
    : pluralize(Math.round(seconds / 60), "minute");

export const formatDecimal = (value: number | null | undefined) =>
  value == null ? MISSING_VALUE : DECIMAL_FORMAT.format(value);

/** Always prints two decimal places, so that a table column aligns. */
export const formatFixedDecimal = (value: number | null | undefined) =>
  value == null ? MISSING_VALUE : FIXED_DECIMAL_FORMAT.format(value);

/** Uses the wasm module's format, so that the page prints a fraction exactly as the CLI does. */
export const formatPercent = (fraction: number | null | undefined) => format_percent(fraction);

/** Formats a class's `fraction`, which is an estimate unless `preview` has read the whole file. */
export const formatClassFraction = (fraction: number, preview: FilePreview) =>
  `${preview.is_row_count_exact ? "" : "about "}${formatPercent(fraction)}`;

/** For example `81.3% to 93.6%`. */
export const formatPercentInterval = (interval: Interval | null) =>
  interval ? interval.map(formatPercent).join(" to ") : MISSING_VALUE;

/** For example `81.3–93.6%`. */
export const formatCompactInterval = (interval: Interval | null) =>
  interval ? interval.map(formatPercent).join("–").replace("%–", "–") : "";
