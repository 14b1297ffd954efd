import { useSignal } from "@preact/signals";
import type { Report, RuleSetView, RuleView } from "#wasm";
import type { ClassificationRun } from "../state/run.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { formatCount } from "../ui/format.ts";
import { GlossaryTerm } from "../ui/glossary-term.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { SegmentedControl } from "../ui/segmented-control.tsx";
import { usePagination } from "../ui/use-pagination.tsx";
import {
  getMetricColumns,
  type MetricScope,
  type RuleMetricColumn,
} from "./get-metric-columns.tsx";
import { RuleRow } from "./rule-row.tsx";

const SCOPE_HINTS = {
  in_place:
    "Rules are tried from the top, and the first that fits decides. Each is scored only on the rows that the rules above it leave.",
  alone:
    "Each rule is scored on every row that fits it, as if there were no other rules. Use these figures to quote one rule by itself.",
};

interface SortOrder {
  columnTitle: string;
  isDescending: boolean;
}

interface RulesTableProps {
  run: ClassificationRun;
  report: Report;
  ruleSet: RuleSetView;
}

export function RulesTable({ run, report, ruleSet }: RulesTableProps) {
  const searchText = useSignal("");
  const selectedScope = useSignal<MetricScope>("in_place");
  const sortOrder = useSignal<SortOrder>();
  const expandedRuleId = useSignal<number>();

  const canSelectScope = ruleSet.basis !== "lifetime";
  const scope = canSelectScope ? selectedScope.value : "in_place";
  const columns = getMetricColumns(report, ruleSet, scope);
  const matches = filterAndSortRules(ruleSet.rules, searchText.value, columns, sortOrder.value);
  const { pageItems, pagination } = usePagination(matches, "rule");
  const getRulesText = () =>
    matches.flatMap(({ rule }) => (rule.off ? [] : [rule.words])).join("\n");

  if (ruleSet.rules.length === 0)
    return <p class="secondary-text">No rule has been learned so far.</p>;
  return (
    <div class="stack compact">
      <div class="row space-between">
        {canSelectScope && (
          <SegmentedControl
            label="Score each rule"
            value={scope}
            options={[
              ["in_place", "In its place"],
              ["alone", "Standing alone"],
            ]}
            onChange={(value) => {
              selectedScope.value = value;
            }}
          />
        )}
        <div class="row">
          <input
            type="search"
            aria-label="Search the rules"
            placeholder="Search"
            size={14}
            value={searchText.value}
            onInput={(event) => {
              searchText.value = event.currentTarget.value;
            }}
          />
          <CopyButton label="Copy rules" getText={getRulesText} />
        </div>
      </div>

      <ScrollArea label="Table of rules">
        <table class="rules-table">
          <thead>
            <tr>
              <th scope="col">{ruleSet.is_final ? "In use" : "No."}</th>
              <th scope="col">Rule (press one to open it)</th>
              {columns.map((column) => (
                <SortableHeader
                  key={column.title}
                  column={column}
                  sortOrder={sortOrder.value}
                  onSort={(order) => {
                    sortOrder.value = order;
                  }}
                />
              ))}
            </tr>
          </thead>
          <tbody>
            {pageItems.map(({ rule, index }) => (
              <RuleRow
                key={rule.id}
                {...{ run, report, ruleSet, rule, index, columns }}
                isExpanded={expandedRuleId.value === rule.id}
                onToggle={(isExpanded) => {
                  expandedRuleId.value = isExpanded ? rule.id : undefined;
                }}
              />
            ))}
          </tbody>
        </table>
      </ScrollArea>
      {matches.length === 0 && <p class="secondary-text">No rule has those words.</p>}
      {pagination}
      <p class="hint">{SCOPE_HINTS[scope]}</p>
      {ruleSet.total > ruleSet.rules.length && (
        <p class="hint">
          These are the first {formatCount(ruleSet.rules.length)} of {formatCount(ruleSet.total)}{" "}
          rules.
        </p>
      )}
    </div>
  );
}

/** Returns the rules that contain `searchText`, in `sortOrder`, each with its original index. */
function filterAndSortRules(
  rules: RuleView[],
  searchText: string,
  columns: RuleMetricColumn[],
  sortOrder?: SortOrder,
) {
  const query = searchText.trim().toLowerCase();
  const matches = rules
    .map((rule, index) => ({ rule, index }))
    .filter(({ rule }) => rule.words.toLowerCase().includes(query));
  const column = columns.find(({ title }) => title === sortOrder?.columnTitle);
  if (!column) return matches;
  const sign = sortOrder?.isDescending ? -1 : 1;
  return matches.sort(
    (a, b) => sign * ((column.getSortKey(a.rule) ?? -1) - (column.getSortKey(b.rule) ?? -1)),
  );
}

interface SortableHeaderProps {
  column: RuleMetricColumn;
  sortOrder?: SortOrder;
  onSort: (sortOrder?: SortOrder) => void;
}

/** Clicks cycle through descending, ascending and unsorted. */
function SortableHeader({ column: { title, term }, sortOrder, onSort }: SortableHeaderProps) {
  const currentOrder = sortOrder?.columnTitle === title ? sortOrder : undefined;
  const nextOrder =
    currentOrder?.isDescending === false
      ? undefined
      : { columnTitle: title, isDescending: !currentOrder };
  return (
    <th
      scope="col"
      class="number"
      aria-sort={currentOrder && (currentOrder.isDescending ? "descending" : "ascending")}
    >
      <button
        type="button"
        class="borderless small sort-button"
        aria-label={`Sort by ${title}`}
        onClick={() => onSort(nextOrder)}
      >
        {currentOrder ? (currentOrder.isDescending ? "↓" : "↑") : "↕"}
      </button>
      <GlossaryTerm term={term}>{title}</GlossaryTerm>
    </th>
  );
}
