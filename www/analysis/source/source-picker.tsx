import { lessonSample, startLesson } from "../../state/lesson.ts";
import { catalog, type Sample } from "../../state/setup.ts";
import { activeSample, openStream } from "../../state/store.ts";
import { Select } from "../../ui/select.tsx";
import { DropZone } from "./drop-zone.tsx";
import "./source-picker.css";

const featuredSamples = catalog.samples.filter(
  ({ category }) => category === "story" || category === "groups",
);
const benchmarkSamples = catalog.samples.filter(
  (sample) => sample !== lessonSample && ["paper", "classic"].includes(sample.category),
);

function openSample(sample: Sample | undefined) {
  if (sample) openStream(sample.setup);
}

/** Selects the data source: a user's file or a built-in sample. */
export function SourcePicker() {
  const currentSample = activeSample.value;
  return (
    <section class="source-picker" aria-label="Data">
      <DropZone />
      <div class="sample-list row">
        <p class="hint">Or try a sample</p>
        {featuredSamples.map((sample) => (
          <button
            key={sample.id}
            type="button"
            aria-current={sample === currentSample}
            onClick={() => openSample(sample)}
          >
            {sample.name}
          </button>
        ))}
        <button type="button" aria-current={currentSample === lessonSample} onClick={startLesson}>
          {lessonSample?.name}
        </button>
        <Select
          label="More samples"
          value={benchmarkSamples.find((sample) => sample === currentSample)?.id ?? ""}
          options={[["", "More…"], ...benchmarkSamples.map(({ id, name }) => [id, name] as const)]}
          onChange={(id) => openSample(benchmarkSamples.find((sample) => sample.id === id))}
        />
      </div>
    </section>
  );
}
