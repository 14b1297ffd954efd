import type { Report, TreeOutline } from "#wasm";
import { RuleText } from "../rules/rule-text.tsx";
import { findLessonLearners, lessonDrift, lessonPauseRow, lessonSample } from "../state/lesson.ts";
import type { ClassificationRun } from "../state/run.ts";
import { activeSample, playRun } from "../state/store.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import { formatCount, formatPercent, pluralize } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { Swatch } from "../ui/swatch.tsx";
import "./lesson-panel.css";

/** The true concept, the rules and a tree, side by side. Renders only for the lesson's sample. */
export function LessonPanel({ run }: { run: ClassificationRun }) {
  const report = run.summary.value?.report;
  if (!report || activeSample.value !== lessonSample) return null;
  const learnerIndices = findLessonLearners(report);
  return learnerIndices && <ModelComparison run={run} report={report} {...learnerIndices} />;
}

interface ModelComparisonProps {
  run: ClassificationRun;
  report: Report;
  ruleLearnerIndex: number;
  treeLearnerIndex: number;
}

function ModelComparison({
  run,
  report,
  ruleLearnerIndex,
  treeLearnerIndex,
}: ModelComparisonProps) {
  const concept = useSessionQuery(run, (session) => session.describe_concept());
  const tree = useSessionQuery(run, (session) => session.get_tree_outline(treeLearnerIndex));
  const rules = useSessionQuery(run, (session) => session.get_rules(ruleLearnerIndex, undefined))
    ?.view.rules;
  const summarizeLearner = (index: number, ruleNoun: string) => {
    const learner = report.learners[index];
    return `${pluralize(learner?.rules ?? 0, ruleNoun)}, and ${formatPercent(learner?.tentative_accuracy)} right so far.`;
  };
  return (
    <Panel title="What a drift does to a tree, and to rules">
      <LessonNotice run={run} row={report.streamed_rows} />
      <div class="lesson">
        <div class="stack compact">
          <h3>The true concept</h3>
          <p class="hint">What decides the label now. The learners cannot see it.</p>
          <ul>
            {concept?.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </div>
        <div class="stack compact">
          <h3>The rules</h3>
          <p class="hint">{summarizeLearner(ruleLearnerIndex, "rule")}</p>
          <ul>
            {rules?.map((rule, index) => (
              <li key={rule.id}>
                <RuleText rule={rule} classNames={report.classes} isElseBranch={index > 0} />
              </li>
            ))}
          </ul>
        </div>
        <div class="stack compact">
          <h3>The Hoeffding Tree</h3>
          <p class="hint">{summarizeLearner(treeLearnerIndex, "path")}</p>
          <ScrollArea label="The tree, from its root on the left to its leaves">
            <ul class="tree">{tree && <TreeNode node={tree} classNames={report.classes} />}</ul>
          </ScrollArea>
        </div>
      </div>
    </Panel>
  );
}

function LessonNotice({ run, row }: { run: ClassificationRun; row: number }) {
  const status = run.status.value;
  const continueButton = status === "paused" && (
    <button type="button" class="primary" onClick={playRun}>
      Continue
    </button>
  );
  return (
    <div aria-live="polite">
      <Notice actions={continueButton}>{getLessonText(row, status === "finished")}</Notice>
    </div>
  );
}

function getLessonText(row: number, isFinished: boolean): string {
  if (row < lessonPauseRow) {
    return "Both learners start from nothing. Watch each of them close in on the true concept.";
  }
  if (isFinished) {
    return "Compare each with the true concept. The tree still starts with the tests that it chose before the drift.";
  }
  if (row === lessonPauseRow) {
    return `The concept is about to change, around row ${formatCount(lessonDrift?.row ?? 0)}. Which learner will follow it?`;
  }
  return "The concept changes gradually, within the grey band of the charts. Rules can be replaced. A tree can only grow below its old tests.";
}

function TreeNode({ node, classNames }: { node: TreeOutline; classNames: string[] }) {
  const isLeaf = node.children.length === 0;
  return (
    <li>
      <span class="node">
        {node.text}
        {isLeaf && (
          <b>
            <Swatch color={{ class: node.class }}>{classNames[node.class]}</Swatch>
          </b>
        )}
        {node.hidden_count > 0 && (
          <span class="secondary-text">and {node.hidden_count} more below</span>
        )}
      </span>
      {!isLeaf && (
        <ul>
          {node.children.map((child) => (
            <TreeNode key={child.text} node={child} classNames={classNames} />
          ))}
        </ul>
      )}
    </li>
  );
}
