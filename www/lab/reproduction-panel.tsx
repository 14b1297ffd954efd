import { useSignal } from "@preact/signals";
import type { PaperResultWithCharts } from "#wasm";
import { ChartFigure } from "../charts/chart-figure.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { formatPercent } from "../ui/format.ts";
import { Select } from "../ui/select.tsx";
import { MetricsTable, type TableColumn } from "./metrics-table.tsx";
import { useBatchJob } from "./use-batch-job.tsx";

/** In the order of `result.comparisons`. */
const METRIC_HEADERS = [
  "Hoeffding Rules: right when it answers",
  "Hoeffding Rules: abstains",
  "VFDR: accuracy",
  "Hoeffding Tree: accuracy",
];

/** Reproduces the paper's Table 3 and its charts. */
export function ReproductionPanel() {
  const streams = useSignal<PaperResultWithCharts[]>([]);
  const job = useBatchJob((results: PaperResultWithCharts[]) => {
    const streamsById = new Map(
      [...streams.value, ...results].map((stream) => [stream.result.id, stream]),
    );
    streams.value = [...streamsById.values()];
  });
  const startReproduction = (file?: File) => job.start((wasm) => new wasm.PaperJob(file));
  return (
    <section class="panel stack" aria-label="The paper's experiments">
      <div class="row space-between">
        <p class="secondary-text">
          Hoeffding Rules against VFDR and the Hoeffding Tree, with the published figures beside
          ours.
        </p>
        <button type="button" aria-disabled={job.isRunning} onClick={() => startReproduction()}>
          Reproduce the paper
        </button>
      </div>
      {job.statusView}
      {streams.value.length > 0 && <ReproductionResults streams={streams.value} />}
      {streams.value.length > 0 && !job.isRunning && (
        <div class="row">
          <FileButton label="Add Airlines or Covertype" onSelect={startReproduction} />
          <p class="hint">
            The paper's two real data sets are not part of this site. Supply your own copies.
          </p>
        </div>
      )}
    </section>
  );
}

function ReproductionResults({ streams }: { streams: PaperResultWithCharts[] }) {
  const selectedIndex = useSignal(0);
  const createMetricColumn = (
    header: string,
    index: number,
  ): TableColumn<PaperResultWithCharts> => [
    header,
    ({ result }) => (
      <>
        <b>{formatPercent(result.comparisons[index]?.measured)}</b>{" "}
        <span class="secondary-text">({formatPercent(result.comparisons[index]?.published)})</span>
      </>
    ),
  ];
  return (
    <>
      <MetricsTable
        title="Table 3: ours, and in brackets the paper's"
        hint="The generated streams have 500,000 rows, and drift at row 150,000. Our random trees are not the paper's, so those two rows can differ for that reason alone."
        rows={streams}
        columns={[
          ["Stream", ({ result }) => result.name],
          ...METRIC_HEADERS.map(createMetricColumn),
        ]}
      />
      <div>
        <Select
          label="Stream charted"
          value={selectedIndex.value}
          options={streams.map(({ result }, index) => [index, `Charts of ${result.name}`] as const)}
          onChange={(index) => {
            selectedIndex.value = index;
          }}
        />
      </div>
      <div class="auto-grid" style={{ "--min-column-width": "26rem" }}>
        {streams[selectedIndex.value]?.charts.map((chart) => (
          <ChartFigure key={chart.id} chart={chart} />
        ))}
      </div>
    </>
  );
}
