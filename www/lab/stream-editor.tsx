import { useSignal } from "@preact/signals";
import type { ComponentSpec, DriftConfig, SettingValues, TableFormat } from "#wasm";
import { catalog, type StreamSetup } from "../state/setup.ts";
import { activeSetup, updateSetup } from "../state/store.ts";
import { downloadFile } from "../ui/download-file.ts";
import { Notice } from "../ui/notice.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { SelectField } from "../ui/select.tsx";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { runInWorker } from "../worker/start-worker.ts";
import { SettingsForm } from "./settings-form.tsx";

const MAX_ROW_COUNT = 1e12;
const MAX_SEED = 2 ** 32 - 1;

/** Edits a generated stream: its generator, noise, class imbalance and drifts. */
export function StreamEditor({ stream }: { stream: StreamSetup }) {
  const { generator } = stream;
  const generatorSpec = catalog.generators.find(({ id }) => id === generator.id);
  const updateStream = (changes: Partial<StreamSetup>, explain = activeSetup.value.explain) =>
    updateSetup({ stream: { ...stream, ...changes }, explain });
  if (!generatorSpec) return null;
  return (
    <div class="stack">
      <div class="auto-grid settings-form">
        <SelectField
          label="Generator"
          hint={generatorSpec.summary}
          value={generator.id}
          options={catalog.generators.map(({ id, name }) => [id, name] as const)}
          onChange={(id) => {
            const drifts = stream.drifts.map((drift) => ({ ...drift, settings: {} }));
            updateStream({ generator: { id, settings: {} }, drifts }, null);
          }}
        />
        <NumberField
          label="Rows"
          value={stream.rows}
          min={1}
          max={MAX_ROW_COUNT}
          step={1}
          onChange={(rowCount) => updateStream({ rows: rowCount })}
        />
        <NumberField
          label="Seed"
          hint="The same seed gives the same rows."
          value={stream.seed}
          min={0}
          max={MAX_SEED}
          step={1}
          onChange={(seed) => updateStream({ seed })}
        />
        <NumberField
          label="Label noise"
          hint="A further share of rows with a wrong label."
          value={stream.noise}
          min={0}
          max={1}
          onChange={(noise) => updateStream({ noise })}
        />
        <NumberField
          label="Class imbalance"
          hint="The share of the last class. 0 leaves it as it is."
          value={stream.rare_share ?? 0}
          min={0}
          max={0.999}
          onChange={(fraction) => updateStream({ rare_share: fraction || null })}
        />
      </div>
      <SettingsForm
        spec={generatorSpec}
        values={generator.settings ?? {}}
        onChange={(settings) => updateStream({ generator: { ...generator, settings } })}
      />
      <DriftListEditor
        stream={stream}
        generatorSpec={generatorSpec}
        onChange={(drifts) => updateStream({ drifts: drifts.toSorted((a, b) => a.row - b.row) })}
      />
      <StreamDownloads stream={stream} />
    </div>
  );
}

interface DriftListEditorProps {
  stream: StreamSetup;
  generatorSpec: ComponentSpec;
  onChange: (drifts: DriftConfig[]) => void;
}

function DriftListEditor({ stream, generatorSpec, onChange }: DriftListEditorProps) {
  const { drifts } = stream;
  const lastDriftRow = drifts.at(-1)?.row ?? 0;
  const newDriftRow = Math.max(lastDriftRow + 1, Math.round((lastDriftRow + stream.rows) / 2));
  const fillDefaults = (values: SettingValues): SettingValues =>
    Object.fromEntries(
      generatorSpec.settings.map((setting) => [
        setting.name,
        values[setting.name] ?? setting.default,
      ]),
    );
  const initialSettings = { ...fillDefaults({}), ...stream.generator.settings };
  return (
    <div class="stack compact">
      <h3>Drifts</h3>
      <ul class="editable-list">
        {drifts.map((drift, index) => {
          const updateDrift = (changes: Partial<DriftConfig>) =>
            onChange(drifts.with(index, { ...drift, ...changes }));
          const name = `Drift ${index + 1}`;
          const settings = drift.settings ?? {};
          const usesNextConcept = Object.keys(settings).length === 0;
          return (
            <li key={index} class="stack compact">
              <div class="auto-grid settings-form">
                <NumberField
                  label={`${name} at row`}
                  value={drift.row}
                  min={0}
                  max={MAX_ROW_COUNT}
                  step={1}
                  onChange={(row) => updateDrift({ row })}
                />
                <NumberField
                  label={`${name}'s width`}
                  hint="0 is abrupt. More rows make it gradual."
                  value={drift.width ?? 0}
                  min={0}
                  max={MAX_ROW_COUNT}
                  step={1}
                  onChange={(width) => updateDrift({ width })}
                />
                <SelectField
                  label={`${name} leads to`}
                  hint={usesNextConcept ? undefined : "The starting settings make a concept recur."}
                  value={usesNextConcept}
                  options={[
                    [true, "The next concept"],
                    [false, "These settings"],
                  ]}
                  onChange={(usesNextConcept) =>
                    updateDrift({ settings: usesNextConcept ? {} : initialSettings })
                  }
                />
                <div>
                  <button
                    type="button"
                    class="borderless small"
                    onClick={() => onChange(drifts.toSpliced(index, 1))}
                  >
                    Remove {name.toLowerCase()}
                  </button>
                </div>
              </div>
              {!usesNextConcept && (
                <SettingsForm
                  spec={generatorSpec}
                  values={{ ...initialSettings, ...settings }}
                  onChange={(values) => updateDrift({ settings: fillDefaults(values) })}
                />
              )}
            </li>
          );
        })}
      </ul>
      <div>
        <button
          type="button"
          onClick={() => onChange([...drifts, { row: newDriftRow, width: 0, settings: {} }])}
        >
          Add a drift
        </button>
      </div>
    </div>
  );
}

function StreamDownloads({ stream }: { stream: StreamSetup }) {
  const isGenerating = useSignal(false);
  const errorMessage = useSignal<string>();
  const downloadStream = async (format: TableFormat) => {
    if (isGenerating.value) return;
    isGenerating.value = true;
    errorMessage.value = undefined;
    try {
      const content = await runInWorker((wasm) => wasm.export_stream(stream, format));
      downloadFile(`${stream.generator.id}.${format}`, content);
    } catch (error) {
      errorMessage.value = getErrorMessage(error);
    }
    isGenerating.value = false;
  };
  return (
    <>
      <div class="row">
        {(["csv", "arff"] as const).map((format) => (
          <button
            key={format}
            type="button"
            aria-disabled={isGenerating.value}
            onClick={() => downloadStream(format)}
          >
            Save the stream as {format.toUpperCase()}
          </button>
        ))}
      </div>
      {errorMessage.value && <Notice severity="error">{errorMessage.value}</Notice>}
    </>
  );
}
