// The user's choices and the run that results from them. Components read these signals, and change
// them through the functions below.

import { batch, computed, effect, signal } from "@preact/signals";
import type { SettingValue } from "#wasm";
import { hasUnsavedResults } from "../ui/download-file.ts";
import { type RunOptions, rowsPerSecond } from "./base-run.ts";
import { DataFile } from "./data-file.ts";
import { ClassificationRun, ClusteringRun, type Run } from "./run.ts";
import { catalog, type FileSetup, type Setup, type StreamSetup } from "./setup.ts";

/** Rows per second: slow enough to watch a sample's drift. */
export const DEMO_SPEED = 2500;
/** Longer streams start unthrottled. */
const MAX_DEMO_ROW_COUNT = 100_000;

const RESTART_QUESTION = "This starts afresh, and your edits to the rules will be lost. Go on?";
const CONTINUE_QUESTION =
  "Learning more rows replaces the rules, and your edits will be lost. Go on?";

export const activeSetup = signal<Setup>(catalog.defaults);
/** Undefined while the source is a generated stream. */
export const activeFile = signal<DataFile>();
/** Undefined between opening a file and pressing Run. */
export const activeRun = signal<Run>();
/** An error that belongs to neither the file nor the run. */
export const pageError = signal<string>();

/** The built-in sample that equals the active stream, ignoring the seed. */
export const activeSample = computed(() => {
  const serializeWithoutSeed = (stream: StreamSetup | null) =>
    JSON.stringify({ ...stream, seed: 0 });
  const activeStream = serializeWithoutSeed(activeSetup.value.stream);
  return catalog.samples.find(({ setup }) => serializeWithoutSeed(setup) === activeStream);
});

// A blocked file returns to its preview, which displays the cause and the fixes.
effect(() => {
  if (activeFile.value?.isBlocked.value && activeRun.value) clearRun();
});

/** What a resumed run has replaced. Its worker stays alive, with its edits, until another source is opened. */
interface ReplacedState {
  run: Run | undefined;
  dataFile: DataFile | undefined;
  setup: Setup;
  overriddenFields: Partial<Setup>;
  onUndo?: () => void;
}
let replacedState: ReplacedState | undefined;

type PlaybackOptions = Pick<RunOptions, "fastForwardToRow" | "pauseAtRow">;

/** The user's values of the fields that a link, lesson or checkpoint has overridden. */
let overriddenFields: Partial<Setup> = {};

/** Starts a run on a generated stream. `overrides` last until another source is opened. */
export function openStream(
  stream: StreamSetup,
  overrides: Partial<Setup> = {},
  playback: PlaybackOptions = {},
) {
  if (!confirmDiscardEdits()) return;
  batch(() => {
    resetSource({ stream, ...overrides });
    rowsPerSecond.value = stream.rows <= MAX_DEMO_ROW_COUNT ? DEMO_SPEED : Number.POSITIVE_INFINITY;
    replaceRun(playback).play();
  });
}

/** Loads the preview of `file`. The run starts only when the user presses Run. */
export function openDataFile(file: File) {
  if (!confirmDiscardEdits()) return;
  batch(() => {
    resetSource({});
    rowsPerSecond.value = Number.POSITIVE_INFINITY;
    activeFile.value = new DataFile(file);
    activeFile.value.loadPreview(activeSetup.value.file);
  });
}

/** Starts a run that resumes `checkpoint` with the rows of `file`. `undoResume` calls `onUndo`. */
export function resumeCheckpoint(
  file: File,
  checkpoint: Uint8Array,
  checkpointSetup: Setup,
  onUndo?: () => void,
) {
  const run = activeRun.value;
  const state = {
    run,
    dataFile: activeFile.value,
    setup: activeSetup.value,
    overriddenFields,
    onUndo,
  };
  batch(() => {
    run?.pause();
    // Detached, so that `resetSource` does not terminate their workers.
    activeRun.value = undefined;
    activeFile.value = undefined;
    resetSource(checkpointSetup);
    replacedState = state;
    rowsPerSecond.value = Number.POSITIVE_INFINITY;
    activeFile.value = new DataFile(file, checkpoint);
    replaceRun().play();
  });
}

/** Discards the resumed run, and restores the run that it replaced. */
export function undoResume() {
  const state = replacedState;
  if (!state || !confirmDiscardEdits()) return;
  replacedState = undefined;
  batch(() => {
    resetSource({});
    overriddenFields = state.overriddenFields;
    activeSetup.value = state.setup;
    activeFile.value = state.dataFile;
    activeRun.value = state.run;
    hasUnsavedResults.value = Boolean(state.run?.options.file);
    state.onUndo?.();
  });
}

/** Whether `undoResume` has a state to restore. Only the latest resume can be undone. */
export const canUndoResume = () => replacedState !== undefined;

/** Applies `changes`. An active run restarts, and fast-forwards to the row that it had reached. */
export function updateSetup(changes: Partial<Setup>) {
  if (activeFile.value?.checkpoint) {
    pageError.value =
      "A continued run keeps its settings. To change them, open the file for a new run.";
    return;
  }
  if (!confirmDiscardEdits()) {
    // A new object forces a render, which restores the old value in the changed control.
    activeSetup.value = { ...activeSetup.value };
    return;
  }
  batch(() => {
    activeSetup.value = { ...activeSetup.value, ...changes };
    for (const key of getSetupKeys(changes)) delete overriddenFields[key];
    if (changes.file) activeFile.value?.loadPreview(changes.file);
    if (activeRun.value) replayRun(activeRun.value);
  });
}

export function updateFileSetup(changes: Partial<FileSetup>) {
  // Pins the displayed target, because `changes` could make the preview infer another one.
  const { target: explicitTarget, unlabelled } = activeSetup.value.file;
  const inferredTarget = activeFile.value?.preview.value?.target ?? null;
  const target = unlabelled ? explicitTarget : (explicitTarget ?? inferredTarget);
  const file = { ...activeSetup.value.file, target, ...changes };
  const hasNewClasses = file.target !== target || "cuts" in changes;
  updateSetup(hasNewClasses ? { file, explain: null } : { file });
}

/** Sets the setting `name` on every configured learner that declares it. */
export function setLearnerSetting(name: string, value: SettingValue) {
  const learners = activeSetup.value.learners.map((config) => {
    const spec = findSettingSpec(config.id, name);
    if (!spec) return config;
    const { [name]: _previous, ...otherSettings } = config.settings ?? {};
    return {
      ...config,
      settings: value === spec.default ? otherSettings : { ...otherSettings, [name]: value },
    };
  });
  updateSetup({ learners });
}

/** Returns the setting `name` of the first configured learner that declares it. */
export function getLearnerSetting(name: string): SettingValue | undefined {
  const config = activeSetup.value.learners.find(({ id }) => findSettingSpec(id, name));
  return config && (config.settings?.[name] ?? findSettingSpec(config.id, name)?.default);
}

/** Resumes a paused run, or else starts a new one. */
export function playRun() {
  const run = activeRun.value;
  if (run?.status.value === "paused") {
    if (confirmDiscardEdits(CONTINUE_QUESTION)) run.play();
  } else if (confirmDiscardEdits()) {
    replaceRun().play();
  }
}

export function stepRun() {
  if (confirmDiscardEdits(CONTINUE_QUESTION)) (activeRun.value ?? replaceRun()).step();
}

/** Returns a stream to row zero, and a file to its preview. */
export function resetRun() {
  if (!confirmDiscardEdits()) return;
  if (activeFile.value) clearRun();
  else replaceRun();
}

/** Replaces the active run with a paused run of the active setup. */
function replaceRun(playback: PlaybackOptions = {}): Run {
  const setup = activeSetup.value;
  const dataFile = activeFile.value;
  activeRun.value?.dispose();
  const generatorSpec = catalog.generators.find(({ id }) => id === setup.stream?.generator.id);
  const isUnlabeled = setup.file.unlabelled || generatorSpec?.role === "clustering_stream";
  const run = new (isUnlabeled ? ClusteringRun : ClassificationRun)({
    ...playback,
    setup: dataFile?.resolveSetup(setup) ?? setup,
    file: dataFile?.file,
    checkpoint: dataFile?.checkpoint,
  });
  activeRun.value = run;
  return run;
}

/** Returns true if there are no rule edits, or if the user agrees to discard them. */
function confirmDiscardEdits(question = RESTART_QUESTION): boolean {
  const run = activeRun.value;
  if (!(run instanceof ClassificationRun && run.hasEdits.value)) return true;
  return confirm(question);
}

function replayRun(previousRun: Run) {
  const reachedRow = Math.max(
    previousRun.summary.value?.report.streamed_rows ?? 0,
    previousRun.options.fastForwardToRow ?? 0,
  );
  const isPaused = previousRun.status.value === "paused";
  replaceRun({
    fastForwardToRow: reachedRow,
    pauseAtRow: isPaused ? reachedRow : undefined,
  }).play();
}

function clearRun() {
  activeRun.value?.dispose();
  activeRun.value = undefined;
}

/** Clears the state of the previous file or stream, then applies `overrides`. */
function resetSource(overrides: Partial<Setup>) {
  clearRun();
  replacedState?.run?.dispose();
  replacedState = undefined;
  activeFile.value?.cancelPreview();
  activeFile.value = undefined;
  pageError.value = undefined;
  const userSetup = {
    ...activeSetup.value,
    ...overriddenFields,
    file: catalog.defaults.file,
    stream: null,
    explain: null,
    clusters: undefined,
  };
  overriddenFields = Object.fromEntries(
    getSetupKeys(overrides).map((key) => [key, userSetup[key]]),
  );
  activeSetup.value = { ...userSetup, ...overrides };
}

function findSettingSpec(learnerId: string, settingName: string) {
  const learnerSpec = catalog.learners.find(({ id }) => id === learnerId);
  return learnerSpec?.settings.find(({ name }) => name === settingName);
}

function getSetupKeys(fields: Partial<Setup>) {
  return Object.keys(fields) as (keyof Setup)[];
}
