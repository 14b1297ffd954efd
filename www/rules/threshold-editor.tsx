import { useSignal } from "@preact/signals";
import type { Bounds, RuleView } from "#wasm";
import type { ClassificationRun } from "../state/run.ts";
import { Notice } from "../ui/notice.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { getErrorMessage } from "../worker/get-error-message.ts";

const BOUND_LABELS = [
  ["above", "Above"],
  ["at_most", "At most"],
] as const;

/** A field for each threshold of `rule`. Each change rescores the rule list. */
export function ThresholdEditor({ run, rule }: { run: ClassificationRun; rule: RuleView }) {
  const errorMessage = useSignal<string>();
  async function setBounds(conditionIndex: number, bounds: Bounds) {
    errorMessage.value = undefined;
    await run
      .applyEdit({ kind: "set_bounds", rule_id: rule.id, condition_index: conditionIndex, bounds })
      .catch((error) => {
        errorMessage.value = getErrorMessage(error);
      });
  }
  if (!rule.conditions.some(({ bounds }) => bounds)) return null;
  return (
    <div class="stack compact">
      <h3>Change a threshold</h3>
      <div class="threshold-editor row">
        {rule.conditions.map(
          ({ words: text, bounds }, index) =>
            bounds && (
              <fieldset key={index} class="row">
                <legend>{text}</legend>
                {BOUND_LABELS.map(
                  ([bound, label]) =>
                    bounds[bound] !== null && (
                      <NumberField
                        key={bound}
                        label={label}
                        value={bounds[bound]}
                        onChange={(value) => setBounds(index, { ...bounds, [bound]: value })}
                      />
                    ),
                )}
              </fieldset>
            ),
        )}
      </div>
      {errorMessage.value && <Notice severity="error">{errorMessage.value}</Notice>}
    </div>
  );
}
