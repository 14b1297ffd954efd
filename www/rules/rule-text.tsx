import { Fragment } from "preact";
import type { ChartColor, RuleView } from "#wasm";
import { Swatch } from "../ui/swatch.tsx";

/** Matches class names that are meaningless without the target's name: `1`, `Y`, `yes`, `≤ 50`. */
const GENERIC_CLASS_NAME = /^(\P{L}*\p{L}?|yes|no|true|false)$/iu;

export const getRuleColor = (rule: RuleView): ChartColor =>
  rule.abstains ? "secondary-text" : { class: rule.class };

interface RuleTextProps {
  rule: RuleView;
  classNames: string[];
  /** The target column's name, displayed before a generic class name. */
  targetName?: string;
  /** Whether the rule applies only to rows that no earlier rule matches. */
  isElseBranch?: boolean;
}

/** A rule with highlighted keywords and a color-coded class. */
export function RuleText({ rule, classNames, targetName, isElseBranch }: RuleTextProps) {
  const predictedClass = classNames[rule.class] ?? "";
  const needsTargetName = targetName && !rule.abstains && GENERIC_CLASS_NAME.test(predictedClass);
  const firstKeyword = isElseBranch ? "ELSE IF" : "IF";
  return (
    <span class="rule-text">
      {rule.conditions.map((condition, index) => (
        <Fragment key={index}>
          <span class="clause">
            <span class="keyword">{index === 0 ? firstKeyword : "AND"}</span> {condition.words}
          </span>{" "}
        </Fragment>
      ))}
      <span class="clause">
        <span class="keyword">{rule.conditions.length > 0 ? "THEN" : "OTHERWISE"}</span>{" "}
        {needsTargetName && `${targetName} is `}
        <b>
          <Swatch color={getRuleColor(rule)}>{rule.abstains ? "no answer" : predictedClass}</Swatch>
        </b>
      </span>
    </span>
  );
}
