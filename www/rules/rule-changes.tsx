import type { GroundTruthDrift, Report, RuleView } from "#wasm";
import type { ClassificationRun } from "../state/run.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import { formatCount, pluralize } from "../ui/format.ts";
import { RuleText } from "./rule-text.tsx";

const MAX_LISTED_RULES = 12;

const getRowBeforeDrift = (drift: GroundTruthDrift) => Math.max(0, drift.row - drift.width);

interface RuleChangesProps {
  run: ClassificationRun;
  report: Report;
  fromRow: number;
}

/**
 * Compares the rules at `fromRow` with the latest rules or, if the true drifts are known, with
 * those at the end of the next concept.
 */
export function RuleChanges({ run, report, fromRow }: RuleChangesProps) {
  const learnerIndex = run.learnerIndex.value;
  const [, driftAfterNext] = report.drifts.filter((drift) => drift.row > fromRow);
  const toRow = driftAfterNext ? getRowBeforeDrift(driftAfterNext) : report.streamed_rows;
  const changes = useSessionQuery(
    run,
    (session) => session.get_rule_diff(learnerIndex, fromRow, toRow),
    [learnerIndex, fromRow],
  );
  if (!changes) return null;
  return (
    <div class="rule-changes stack compact">
      <h3>
        What changed from row {formatCount(changes.start_row)} to row {formatCount(changes.end_row)}
      </h3>
      <p class="secondary-text">{pluralize(changes.kept_count, "rule")} stayed the same.</p>
      <div class="auto-grid">
        <RuleList title="Retired" rules={changes.removed} classNames={report.classes} />
        <RuleList title="Born" rules={changes.added} classNames={report.classes} />
      </div>
    </div>
  );
}

interface RuleListProps {
  title: string;
  rules: RuleView[];
  classNames: string[];
}

function RuleList({ title, rules, classNames }: RuleListProps) {
  return (
    <div>
      <h4>
        {title}: {formatCount(rules.length)}
      </h4>
      <ul>
        {rules.slice(0, MAX_LISTED_RULES).map((rule) => (
          <li key={rule.id}>
            <RuleText rule={rule} classNames={classNames} />
          </li>
        ))}
        {rules.length > MAX_LISTED_RULES && (
          <li class="secondary-text">and {formatCount(rules.length - MAX_LISTED_RULES)} more</li>
        )}
      </ul>
    </div>
  );
}
