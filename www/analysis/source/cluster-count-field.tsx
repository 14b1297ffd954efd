import { activeSetup, updateSetup } from "../../state/store.ts";
import { SelectField } from "../../ui/select.tsx";

const MAX_CLUSTER_COUNT = 16;
const CLUSTER_COUNT_OPTIONS = [
  [null, "Automatic"] as const,
  ...Array.from({ length: MAX_CLUSTER_COUNT }, (_, index) => [index + 1, `${index + 1}`] as const),
];

/** Selects `Setup.clusters`. Changing it restarts the run. */
export function ClusterCountField() {
  return (
    <SelectField
      label="Number of groups"
      value={activeSetup.value.clusters ?? null}
      options={CLUSTER_COUNT_OPTIONS}
      onChange={(clusters) => updateSetup({ clusters: clusters ?? undefined })}
    />
  );
}
