import { generate_seed } from "#wasm";
import { rowsPerSecond, STEP_ROW_COUNT } from "../../state/base-run.ts";
import type { Run } from "../../state/run.ts";
import { catalog } from "../../state/setup.ts";
import { createSetupLink } from "../../state/setup-link.ts";
import {
  activeFile,
  activeRun,
  activeSample,
  activeSetup,
  DEMO_SPEED,
  playRun,
  resetRun,
  stepRun,
  updateSetup,
} from "../../state/store.ts";
import { CopyButton } from "../../ui/copy-button.tsx";
import { downloadFile } from "../../ui/download-file.ts";
import { formatCount } from "../../ui/format.ts";
import { Icon, type IconName } from "../../ui/icon.tsx";
import { Select } from "../../ui/select.tsx";
import { LeakQuestion } from "../source/leak-question.tsx";
import { RunProgress } from "./run-progress.tsx";
import "./toolbar.css";

const SPEED_OPTIONS = [
  [500, "Slow"],
  [DEMO_SPEED, "Steady"],
  [25_000, "Fast"],
  [Number.POSITIVE_INFINITY, "Full speed"],
] as const;

/** The data source's name and the run's playback controls. */
export function Toolbar() {
  const run = activeRun.value;
  const status = run?.status.value;
  const isInProgress = status === "running" || status === "paused";
  const canStart = !activeFile.value?.isBlocked.value;
  const canAdvance = isInProgress && !run?.isFinishing.value;
  const hasReport = run?.hasFinalModel.value;
  const dataFile = activeFile.value;
  return (
    <section class="toolbar panel stack compact" aria-label="Controls">
      <SourceTitle />
      <div class="row">
        <PlaybackButton
          icon="play"
          primary
          enabled={canStart && status !== "running"}
          onClick={playRun}
        >
          Run
        </PlaybackButton>
        <PlaybackButton
          icon="pause"
          enabled={canAdvance && status === "running"}
          onClick={() => run?.pause()}
        >
          Pause
        </PlaybackButton>
        <PlaybackButton
          icon="step"
          enabled={canAdvance || (canStart && !run)}
          title={`Learn ${formatCount(STEP_ROW_COUNT)} more rows`}
          onClick={stepRun}
        >
          Step
        </PlaybackButton>
        <PlaybackButton
          icon="stop"
          enabled={isInProgress}
          title="Stop here, and keep the results so far"
          onClick={() => (run?.summary.value ? run.cancel() : resetRun())}
        >
          Cancel
        </PlaybackButton>
        <PlaybackButton
          icon="reset"
          enabled={Boolean(run)}
          title="Go back to the start"
          onClick={resetRun}
        >
          Reset
        </PlaybackButton>
        <Select
          label="Speed"
          value={rowsPerSecond.value}
          options={SPEED_OPTIONS}
          onChange={(speed) => {
            rowsPerSecond.value = speed;
          }}
        />
        <RunProgress run={run} />
        <button type="button" disabled={!hasReport} onClick={() => run && downloadReport(run)}>
          <Icon name="download" />
          Download report
        </button>
      </div>
      {dataFile && !run && <LeakQuestion dataFile={dataFile} />}
    </section>
  );
}

function SourceTitle() {
  const { stream } = activeSetup.value;
  const generator = catalog.generators.find(({ id }) => id === stream?.generator.id);
  const sample = activeSample.value;
  return (
    <div class="row toolbar-title">
      <h2>{activeFile.value?.file.name ?? sample?.name ?? generator?.name}</h2>
      <p class="secondary-text">{sample?.description ?? generator?.summary}</p>
      {stream && (
        <div>
          <button
            type="button"
            class="borderless small"
            onClick={() => updateSetup({ stream: { ...stream, seed: generate_seed() } })}
          >
            Draw new rows
          </button>
          <CopyButton label="Copy link" getText={createSetupLink} />
        </div>
      )}
    </div>
  );
}

interface PlaybackButtonProps {
  icon: IconName;
  enabled: boolean;
  primary?: boolean;
  title?: string;
  onClick: () => void;
  children: string;
}

/** Uses `aria-disabled`, because `disabled` would drop keyboard focus after a click. */
function PlaybackButton({ icon, enabled, primary, title, onClick, children }: PlaybackButtonProps) {
  return (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      title={title}
      aria-disabled={!enabled}
      onClick={enabled ? onClick : undefined}
    >
      <Icon name={icon} />
      {children}
    </button>
  );
}

async function downloadReport(run: Run) {
  downloadFile("report.json", await run.getReportJson(), "application/json");
}
