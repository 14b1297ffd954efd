import { useSignal } from "@preact/signals";
import type { ComponentConfig, ComponentSpec } from "#wasm";
import { Select } from "../ui/select.tsx";
import { SettingsForm } from "./settings-form.tsx";

interface ComponentListEditorProps {
  noun: string;
  hint: string;
  /** The components that can be added. */
  specs: ComponentSpec[];
  configs: ComponentConfig[];
  /** Removal is disabled at this length. */
  minCount: number;
  onChange: (configs: ComponentConfig[]) => void;
}

/** Adds, removes, reorders and configures learners or detectors. */
export function ComponentListEditor({
  noun,
  hint,
  specs,
  configs,
  minCount,
  onChange,
}: ComponentListEditorProps) {
  const expandedIndex = useSignal<number>();
  const idToAdd = useSignal(
    specs.find(({ id }) => configs.every((config) => config.id !== id))?.id ?? "",
  );
  const replaceConfigs = (newConfigs: ComponentConfig[]) => {
    expandedIndex.value = undefined;
    onChange(newConfigs);
  };
  return (
    <div class="stack compact">
      <p class="hint">{hint}</p>
      <ul class="editable-list">
        {configs.map((config, index) => {
          const spec = specs.find(({ id }) => id === config.id);
          if (!spec) return null;
          const otherConfigs = configs.toSpliced(index, 1);
          const isExpanded = expandedIndex.value === index;
          const overrides = Object.entries(config.settings ?? {}).map((entry) => entry.join(" = "));
          return (
            <li key={index} class="stack compact">
              <div class="row space-between">
                <p>
                  <b>{spec.name}</b> <code>{overrides.join(", ")}</code>{" "}
                  <span class="hint">{spec.summary}</span>
                </p>
                <div>
                  {minCount > 0 && index > 0 && (
                    <ItemButton
                      spec={spec}
                      label="Put first"
                      onClick={() => replaceConfigs([config, ...otherConfigs])}
                    />
                  )}
                  {spec.settings.length > 0 && (
                    <ItemButton
                      spec={spec}
                      label="Settings"
                      isExpanded={isExpanded}
                      onClick={() => {
                        expandedIndex.value = isExpanded ? undefined : index;
                      }}
                    />
                  )}
                  {configs.length > minCount && (
                    <ItemButton
                      spec={spec}
                      label="Remove"
                      onClick={() => replaceConfigs(otherConfigs)}
                    />
                  )}
                </div>
              </div>
              {isExpanded && (
                <SettingsForm
                  spec={spec}
                  values={config.settings ?? {}}
                  onChange={(settings) => onChange(configs.with(index, { ...config, settings }))}
                />
              )}
            </li>
          );
        })}
      </ul>
      <div class="row">
        <Select
          label={`The ${noun} to add`}
          value={idToAdd.value}
          options={specs.map(({ id, name }) => [id, name] as const)}
          onChange={(id) => {
            idToAdd.value = id;
          }}
        />
        <button
          type="button"
          onClick={() =>
            onChange([...configs, { id: idToAdd.value || (specs[0]?.id ?? ""), settings: {} }])
          }
        >
          Add {noun}
        </button>
      </div>
    </div>
  );
}

interface ItemButtonProps {
  spec: ComponentSpec;
  label: string;
  isExpanded?: boolean;
  onClick: () => void;
}

function ItemButton({ spec, label, isExpanded, onClick }: ItemButtonProps) {
  return (
    <button
      type="button"
      class="borderless small"
      aria-label={`${label}: ${spec.name}`}
      aria-expanded={isExpanded}
      onClick={onClick}
    >
      {label}
    </button>
  );
}
