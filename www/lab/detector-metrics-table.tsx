import type { Report } from "#wasm";
import { formatCount, MISSING_VALUE } from "../ui/format.ts";
import { MetricsTable } from "./metrics-table.tsx";

/** Each detector's alarms scored against the true drifts, if those are known. */
export function DetectorMetricsTable({ report }: { report: Report }) {
  const rows = report.learners.flatMap(({ name, detectors }) =>
    detectors.map((metrics) => ({ ...metrics, learnerName: name })),
  );
  if (rows.length === 0) return null;
  return (
    <MetricsTable
      title="Detectors against the true drifts"
      hint="The delay runs from a drift's middle to its first alarm, so a gradual drift can be found early."
      rows={rows}
      columns={[
        ["Detector", (row) => `${row.detector} on ${row.learnerName}`],
        ["Found", (row) => formatCount(row.found)],
        ["Missed", (row) => formatCount(row.missed)],
        ["False alarms", (row) => formatCount(row.false_alarms)],
        ["Delay, rows", (row) => (row.delay === null ? MISSING_VALUE : formatCount(row.delay))],
      ]}
    />
  );
}
