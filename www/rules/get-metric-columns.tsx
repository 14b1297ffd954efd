import type { ComponentChildren } from "preact";
import type { Report, RuleSetView, RuleView } from "#wasm";
import { formatCompactInterval, formatPercent, pluralize } from "../ui/format.ts";
import type { GlossaryKey } from "../ui/glossary.ts";
import { PercentBar } from "../ui/percent-bar.tsx";
import { getRuleColor } from "./rule-text.tsx";

/** Whether a rule is scored on the rows that no earlier rule matches, or on all rows it covers. */
export type MetricScope = "in_place" | "alone";

export interface RuleMetricColumn {
  title: string;
  term: GlossaryKey;
  getSortKey: (rule: RuleView) => number | null | undefined;
  renderCell: (rule: RuleView) => ComponentChildren;
}

/** Returns the metric columns of the rules table. */
export function getMetricColumns(
  report: Report,
  ruleSet: RuleSetView,
  scope: MetricScope,
): RuleMetricColumn[] {
  const coverage: RuleMetricColumn = {
    title: "Coverage",
    term: "coverage",
    getSortKey: (rule) => rule[scope]?.coverage,
    renderCell: (rule) =>
      rule[scope] && (
        <>
          <PercentBar fraction={rule[scope].coverage} color={getRuleColor(rule)} />
          <span class="hint">{pluralize(rule[scope].rows, "row")}</span>
        </>
      ),
  };
  const precision: RuleMetricColumn = {
    title: "Precision",
    term: "precision",
    getSortKey: (rule) => rule[scope]?.precision,
    renderCell: (rule) =>
      rule[scope] && (
        <>
          <PercentBar fraction={rule[scope].precision} color={getRuleColor(rule)} />
          <span class="hint">{formatCompactInterval(rule[scope].interval)}</span>
        </>
      ),
  };
  const getPositiveClassMetrics = (rule: RuleView) =>
    rule.class === report.explain ? rule[scope] : null;
  const lift: RuleMetricColumn = {
    title: "Lift",
    term: "lift",
    getSortKey: (rule) => getPositiveClassMetrics(rule)?.lift,
    renderCell: (rule) =>
      getPositiveClassMetrics(rule)?.lift != null && `${rule[scope]?.lift?.toFixed(1)}×`,
  };
  const recall: RuleMetricColumn = {
    title: "Caught",
    term: "caught",
    getSortKey: (rule) => getPositiveClassMetrics(rule)?.caught,
    renderCell: (rule) => getPositiveClassMetrics(rule) && formatPercent(rule[scope]?.caught),
  };
  const stability: RuleMetricColumn = {
    title: "Recurs",
    term: "recurs",
    getSortKey: (rule) => rule.recurs,
    renderCell: (rule) => rule.recurs !== null && `${rule.recurs} of ${ruleSet.resamples} folds`,
  };
  return [
    coverage,
    precision,
    ...(report.explain === null ? [] : [lift, recall]),
    ...(ruleSet.rules.some((rule) => rule.recurs !== null) ? [stability] : []),
  ];
}
