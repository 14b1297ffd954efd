import { useSignal } from "@preact/signals";
import type { ClassificationRun } from "../../state/run.ts";
import {
  activeSetup,
  getLearnerSetting,
  setLearnerSetting,
  updateSetup,
} from "../../state/store.ts";
import { CheckboxField } from "../../ui/checkbox-field.tsx";
import { formatPercent, pluralize } from "../../ui/format.ts";
import { SelectField } from "../../ui/select.tsx";
import { SliderField, type SliderFieldProps } from "../../ui/slider-field.tsx";
import "./tuning-form.css";

const MIN_PRECISION_STOPS = [0, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.92, 0.95, 0.97, 0.98, 0.99];
const MAX_RULES_STOPS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64];
const MISS_COST_STOPS = [0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20, 50, 100];

/** The hyperparameters that an analyst needs. Changing one restarts the run. */
export function TuningForm({ run }: { run: ClassificationRun }) {
  const isExpanded = useSignal(matchMedia("(width >= 60rem)").matches);
  const positiveClass = activeSetup.value.explain;
  const classNames =
    run.summary.value?.report.classes ?? (positiveClass === null ? [] : [positiveClass]);
  if (getLearnerSetting("min-precision") === undefined || run.options.checkpoint) return null;
  return (
    <details
      class="tuning-form"
      open={isExpanded.value}
      onToggle={(event) => {
        isExpanded.value = event.currentTarget.open;
      }}
    >
      <summary>Shape the rules</summary>
      <div class="auto-grid">
        <SelectField
          label="Find rules for"
          value={positiveClass === null ? -1 : classNames.indexOf(positiveClass)}
          options={[
            [-1, "Every class"],
            ...classNames.map((name, index) => [index, `“${name}” only`] as const),
          ]}
          onChange={(index) => updateSetup({ explain: classNames[index] ?? null })}
        />
        {positiveClass !== null && (
          <SettingSlider
            name="miss-cost"
            label="Cost of a miss"
            hint="Higher catches more cases."
            stops={MISS_COST_STOPS}
            formatValue={(cost) => `${cost} false alarm${cost === 1 ? "" : "s"}`}
          />
        )}
        <SettingSlider
          name="min-precision"
          label="Minimum precision"
          hint="Answer only where right this often."
          stops={MIN_PRECISION_STOPS}
          formatValue={(precision) => (precision === 0 ? "Off" : formatPercent(precision))}
        />
        <SettingSlider
          name="max-rules"
          label="Most rules"
          hint="Fewer are easier to present."
          stops={MAX_RULES_STOPS}
          formatValue={(ruleCount) => pluralize(ruleCount, "rule")}
        />
        <div>
          <SettingCheckbox name="balance" label="Weigh all classes equally" />
          <SettingCheckbox name="plain-conditions" label="No sums of columns" />
        </div>
      </div>
    </details>
  );
}

type SettingSliderProps = { name: string } & Omit<SliderFieldProps, "value" | "onChange">;

function SettingSlider({ name, ...sliderProps }: SettingSliderProps) {
  return (
    <SliderField
      {...sliderProps}
      value={Number(getLearnerSetting(name))}
      onChange={(value) => setLearnerSetting(name, value)}
    />
  );
}

function SettingCheckbox({ name, label }: { name: string; label: string }) {
  return (
    <CheckboxField
      label={label}
      value={Boolean(getLearnerSetting(name))}
      onChange={(value) => setLearnerSetting(name, value)}
    />
  );
}
