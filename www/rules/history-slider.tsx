import { useId } from "preact/hooks";
import type { Report } from "#wasm";
import type { ClassificationRun } from "../state/run.ts";
import { formatCount } from "../ui/format.ts";

const SLIDER_STEPS = 100;

/** Selects the past row whose rules are displayed. */
export function HistorySlider({ run, report }: { run: ClassificationRun; report: Report }) {
  const id = useId();
  const selectedRow = run.selectedRow.value;
  const latestRow = report.streamed_rows;
  const valueText = selectedRow === undefined ? "now" : `at row ${formatCount(selectedRow)}`;
  return (
    <div class="history-slider row">
      <label for={id}>
        As they {selectedRow === undefined ? "stand" : "stood"} <b>{valueText}</b>
      </label>
      <input
        id={id}
        type="range"
        max={SLIDER_STEPS}
        value={selectedRow === undefined ? SLIDER_STEPS : (selectedRow / latestRow) * SLIDER_STEPS}
        aria-valuetext={valueText}
        onInput={(event) =>
          run.selectRow(Math.round((event.currentTarget.valueAsNumber / SLIDER_STEPS) * latestRow))
        }
      />
      <button
        type="button"
        class="borderless small"
        aria-disabled={selectedRow === undefined}
        onClick={() => run.selectRow(latestRow)}
      >
        Back to now
      </button>
    </div>
  );
}
