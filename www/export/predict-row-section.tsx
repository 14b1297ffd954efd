import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { ConditionCheck, Explanation, NeededColumn, RuleCheck } from "#wasm";
import type { ModelLoader } from "../state/file-scorer.ts";
import { useAsyncResult } from "../state/use-async-result.ts";
import { Field } from "../ui/field.tsx";
import { formatPercent, pluralize } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { startWorker } from "../worker/start-worker.ts";

const PLACEHOLDERS = { numeric: "A number", nominal: "A category", date: "2024-12-31 13:45" };
const MAX_UNMATCHED_RULES = 64;

/** Predicts one row that the user enters, and explains which rule matched. */
export function PredictRowSection({ loadModel }: { loadModel: ModelLoader }) {
  const isExpanded = useSignal(false);
  return (
    <div class="action-section">
      <h3>Try one row</h3>
      <p class="hint">See which rule answers, and why. A blank is a missing value.</p>
      <button
        type="button"
        aria-expanded={isExpanded.value}
        onClick={() => {
          isExpanded.value = !isExpanded.value;
        }}
      >
        Type in a row
      </button>
      {isExpanded.value && <RowForm loadModel={loadModel} />}
    </div>
  );
}

function RowForm({ loadModel }: { loadModel: ModelLoader }) {
  const cellTexts = useSignal(new Map<string, string>());
  const { worker, modelPromise } = useMemo(() => startModelWorker(loadModel), [loadModel]);
  useEffect(() => worker.terminate, [worker]);
  const columns =
    useAsyncResult(async () => (await modelPromise).list_columns(), [modelPromise])?.value ?? [];
  const explanation = useAsyncResult(async () => {
    const model = await modelPromise;
    const cells = (await model.list_columns()).map(({ name }) => [
      name,
      cellTexts.value.get(name) ?? "",
    ]);
    return model.explain_row(Object.fromEntries(cells));
  }, [modelPromise, cellTexts.value]);
  return (
    <div class="stack">
      <div class="auto-grid row-form">
        {columns.map((column) => (
          <CellField
            key={column.name}
            column={column}
            value={cellTexts.value.get(column.name) ?? ""}
            onInput={(text) => {
              cellTexts.value = new Map(cellTexts.value).set(column.name, text);
            }}
          />
        ))}
      </div>
      {explanation?.error && <Notice severity="warning">{explanation.error}</Notice>}
      {explanation?.value && <PredictionExplanation {...explanation.value} />}
    </div>
  );
}

function startModelWorker(loadModel: ModelLoader) {
  const worker = startWorker();
  const modelPromise = loadModel().then(
    ({ bytes, learnerName }) => new worker.wasm.ModelHandle(bytes, learnerName),
  );
  return { worker, modelPromise };
}

interface CellFieldProps {
  column: NeededColumn;
  value: string;
  onInput: (text: string) => void;
}

function CellField({ column, value, onInput }: CellFieldProps) {
  return (
    <Field label={column.name}>
      {({ id }) => (
        <>
          <input
            id={id}
            list={column.categories.length > 0 ? `${id}-categories` : undefined}
            autocomplete="off"
            spellcheck={false}
            placeholder={PLACEHOLDERS[column.type]}
            value={value}
            onInput={(event) => onInput(event.currentTarget.value)}
          />
          <datalist id={`${id}-categories`}>
            {column.categories.map((category) => (
              <option key={category} value={category} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}

function PredictionExplanation({ prediction, confidence, tried }: Explanation) {
  const matchedRule = tried.find(({ fits }) => fits);
  const unmatchedRules = tried.filter(({ fits }) => !fits);
  const abstentionReason = matchedRule
    ? `rule ${matchedRule.number} fits, but is not sure enough to answer`
    : "no rule fits this row";
  return (
    <div class="stack compact">
      <p role="status">
        <b>{prediction ?? "No answer"}</b>
        {prediction === null
          ? `: ${abstentionReason}.`
          : `, with a confidence of ${formatPercent(confidence)}${matchedRule ? `, by rule ${matchedRule.number}` : ""}.`}
      </p>
      {matchedRule && <RuleResult rule={matchedRule} />}
      {unmatchedRules.length > 0 && (
        <details open={!matchedRule?.conditions.length}>
          <summary>
            {pluralize(unmatchedRules.length, matchedRule ? "earlier rule" : "rule")} did not fit
            {unmatchedRules.length > MAX_UNMATCHED_RULES &&
              `; here are the first ${MAX_UNMATCHED_RULES}`}
          </summary>
          {unmatchedRules.slice(0, MAX_UNMATCHED_RULES).map((rule) => (
            <RuleResult key={rule.number} rule={rule} />
          ))}
        </details>
      )}
    </div>
  );
}

function RuleResult({ rule }: { rule: RuleCheck }) {
  return (
    <p class="row rule-result">
      <span class="secondary-text">Rule {rule.number}</span>
      {rule.conditions.length === 0 && rule.text}
      {rule.conditions.map((condition, index) => (
        <ConditionResult key={index} {...condition} />
      ))}
    </p>
  );
}

function ConditionResult({ text, holds, lacks_number }: ConditionCheck) {
  return (
    <span class={holds ? "condition-result" : "condition-result failed"}>
      <span role="img" aria-label={holds ? "Holds:" : "Fails:"}>
        {holds ? "✓" : "✗"}
      </span>{" "}
      {text}
      {lacks_number && " (blank)"}
    </span>
  );
}
