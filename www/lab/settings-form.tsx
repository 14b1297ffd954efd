import type { ComponentSpec, SettingSpec, SettingValue, SettingValues } from "#wasm";
import { CheckboxField } from "../ui/checkbox-field.tsx";
import { NumberField } from "../ui/number-field.tsx";

interface SettingsFormProps {
  spec: ComponentSpec;
  values: SettingValues;
  onChange: (values: SettingValues) => void;
}

/** A control for each setting in `spec`. A value equal to its default is omitted from `onChange`. */
export function SettingsForm({ spec, values, onChange }: SettingsFormProps) {
  const setValue = (setting: SettingSpec, value: SettingValue) => {
    const { [setting.name]: _previous, ...otherValues } = values;
    onChange(value === setting.default ? otherValues : { ...otherValues, [setting.name]: value });
  };
  return (
    <div class="auto-grid settings-form">
      {spec.settings.map((setting) => (
        <SettingField
          key={setting.name}
          setting={setting}
          value={values[setting.name] ?? setting.default}
          onChange={(value) => setValue(setting, value)}
        />
      ))}
    </div>
  );
}

interface SettingFieldProps {
  setting: SettingSpec;
  value: SettingValue;
  onChange: (value: SettingValue) => void;
}

function SettingField({ setting: { name, help, domain }, value, onChange }: SettingFieldProps) {
  const commonProps = { label: name, hint: help, onChange };
  if (domain.type === "boolean") return <CheckboxField {...commonProps} value={Boolean(value)} />;
  const step = domain.type === "integer" ? 1 : "any";
  return (
    <NumberField
      {...commonProps}
      value={Number(value)}
      min={domain.min}
      max={domain.max}
      step={step}
    />
  );
}
