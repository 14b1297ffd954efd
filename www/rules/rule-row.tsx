import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Report, RuleSetView, RuleView } from "#wasm";
import type { ClassificationRun } from "../state/run.ts";
import type { RuleMetricColumn } from "./get-metric-columns.tsx";
import { RuleDetails } from "./rule-details.tsx";
import { RuleText } from "./rule-text.tsx";

interface RuleRowProps {
  run: ClassificationRun;
  report: Report;
  ruleSet: RuleSetView;
  rule: RuleView;
  /** The rule's index in the unsorted, unfiltered list. */
  index: number;
  columns: RuleMetricColumn[];
  isExpanded: boolean;
  onToggle: (isExpanded: boolean) => void;
}

export function RuleRow({
  run,
  report,
  ruleSet,
  rule,
  index,
  columns,
  isExpanded,
  onToggle,
}: RuleRowProps) {
  return (
    <>
      <tr class={rule.off ? "disabled" : undefined}>
        <td class="secondary-text">
          {ruleSet.is_final ? (
            <RuleCheckbox run={run} rule={rule} ruleNumber={index + 1} />
          ) : (
            index + 1
          )}
        </td>
        <th scope="row">
          <button
            type="button"
            class="rule-toggle"
            aria-expanded={isExpanded}
            onClick={() => onToggle(!isExpanded)}
          >
            <RuleText
              rule={rule}
              classNames={report.classes}
              targetName={report.target}
              isElseBranch={ruleSet.ordered && index > 0}
            />
            {rule.changed && <span class="hint"> (edited)</span>}
          </button>
        </th>
        {columns.map(({ title, renderCell }) => (
          <td key={title} class="number">
            {renderCell(rule)}
          </td>
        ))}
      </tr>
      {isExpanded && (
        <tr class="details-row">
          <td colSpan={columns.length + 2}>
            <RuleDetails run={run} report={report} rule={rule} isEditable={ruleSet.is_final} />
          </td>
        </tr>
      )}
    </>
  );
}

interface RuleCheckboxProps {
  run: ClassificationRun;
  rule: RuleView;
  ruleNumber: number;
}

function RuleCheckbox({ run, rule, ruleNumber }: RuleCheckboxProps) {
  // An optimistic update: `rule.off` changes only after the worker has rescored the list.
  const isEnabled = useSignal(!rule.off);
  useEffect(() => {
    isEnabled.value = !rule.off;
  }, [rule.off]);
  return (
    <label class="checkbox-label">
      <input
        type="checkbox"
        aria-label={`Use rule ${ruleNumber}`}
        checked={isEnabled.value}
        disabled={!run.hasFinalModel.value}
        onChange={({ currentTarget }) => {
          isEnabled.value = currentTarget.checked;
          run.applyEdit({ kind: "set_enabled", rule_id: rule.id, is_enabled: isEnabled.value });
        }}
      />
      {ruleNumber}
    </label>
  );
}
