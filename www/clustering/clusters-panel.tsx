import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { type ClusterReport, type ClusterRule, type ClusterView, get_cluster_color } from "#wasm";
import type { ClusteringRun } from "../state/run.ts";
import { useSessionQuery } from "../state/use-session-query.ts";
import { downloadFile } from "../ui/download-file.ts";
import { formatPercent, MISSING_VALUE } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { PercentBar } from "../ui/percent-bar.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { getErrorMessage } from "../worker/get-error-message.ts";

const CENTER_FORMAT = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** The current clusters, each with the rules that distinguish it. */
export function ClustersPanel({ run, report }: { run: ClusteringRun; report: ClusterReport }) {
  const isRunning = run.status.value === "running";
  const descriptions = useSessionQuery(run, (session) => session.describe_clusters(isRunning), [
    isRunning,
  ]);
  const { clusters } = report;
  return (
    <Panel title="Your groups, in words" actions={<DownloadAssignmentsButton run={run} />}>
      {clusters.length === 0 && (
        <p class="secondary-text">
          The groups will appear{" "}
          {report.order === "time" ? "after a few rows" : "after the last row"}.
        </p>
      )}
      {clusters.length === 1 && (
        <p>
          {report.validity.strangers
            ? `There is one group, and ${formatPercent(report.validity.strangers)} of rows are outside it.`
            : "All rows are in one group."}
        </p>
      )}
      {clusters.length > 1 && (
        <>
          <ul class="cluster-list">
            {clusters.map((cluster) => (
              <ClusterItem
                key={cluster.id}
                cluster={cluster}
                rules={descriptions?.find(({ id }) => id === cluster.id)?.rules}
              />
            ))}
          </ul>
          <CentersTable report={report} />
        </>
      )}
    </Panel>
  );
}

function ClusterItem({ cluster, rules }: { cluster: ClusterView; rules?: ClusterRule[] }) {
  const color = get_cluster_color(cluster.id);
  return (
    <li class="stack compact">
      <div class="row space-between">
        <h3>
          <Swatch color={color}>{cluster.name}</Swatch>
        </h3>
        <span class="row">
          <span class="hint">Share of rows</span>
          <PercentBar fraction={cluster.share} color={color} />
        </span>
      </div>
      {rules?.map(({ conditions, figures: metrics }, ruleIndex) => (
        <div key={ruleIndex}>
          <p class="rule-text">
            {conditions.map((text, conditionIndex) => (
              <Fragment key={conditionIndex}>
                <span class="clause">
                  <span class="keyword">
                    {conditionIndex > 0 ? "AND" : ruleIndex > 0 ? "OR" : "IF"}
                  </span>{" "}
                  {text}
                </span>{" "}
              </Fragment>
            ))}
          </p>
          <p class="hint">
            Describes {formatPercent(metrics.caught)} of the group, and is right{" "}
            {formatPercent(metrics.precision)} of the time
          </p>
        </div>
      ))}
      {!rules?.length && (
        <p class="secondary-text">
          {rules ? "No short rule sets it apart." : "Looking for its rules…"}
        </p>
      )}
    </li>
  );
}

function CentersTable({ report: { clusters, features, target } }: { report: ClusterReport }) {
  const isExpanded = useSignal(false);
  const formatValue = (value: number | string | null | undefined) =>
    typeof value === "number" ? CENTER_FORMAT.format(value) : value || MISSING_VALUE;
  const renderRow = (name: string, getCellText: (cluster: ClusterView) => string, key: number) => (
    <tr key={key}>
      <th scope="row">{name}</th>
      {clusters.map((cluster) => (
        <td key={cluster.id} class="number">
          {getCellText(cluster)}
        </td>
      ))}
    </tr>
  );
  return (
    <details
      onToggle={(event) => {
        isExpanded.value = event.currentTarget.open;
      }}
    >
      <summary>A typical row of each group</summary>
      {isExpanded.value && (
        <ScrollArea label="Typical rows">
          <table>
            <caption class="hint">
              The median or the commonest value, in each column that shapes the groups.
            </caption>
            <thead>
              <tr>
                <th scope="col">Column</th>
                {clusters.map(({ id, name }) => (
                  <th key={id} scope="col" class="number">
                    <Swatch color={get_cluster_color(id)}>{name}</Swatch>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {features.map((name, index) =>
                renderRow(name, (cluster) => formatValue(cluster.centre[index]), index),
              )}
              {target !== null &&
                renderRow(
                  `${target} (held aside)`,
                  (cluster) => formatValue(cluster.label?.[0]),
                  -1,
                )}
            </tbody>
          </table>
        </ScrollArea>
      )}
    </details>
  );
}

function DownloadAssignmentsButton({ run }: { run: ClusteringRun }) {
  // The fraction of rows written, or undefined while idle.
  const progress = useSignal<number>();
  const errorMessage = useSignal<string>();
  const canDownload = run.status.value === "finished" && progress.value === undefined;
  async function downloadAssignments() {
    progress.value = 0;
    errorMessage.value = undefined;
    try {
      await run.querySession((session) => session.start_assignments());
      while (progress.value < 1) {
        progress.value = await run.querySession((session) => session.write_assignments());
      }
      const csv = await run.querySession((session) => session.take_assignments());
      downloadFile("rows-with-groups.csv", csv, "text/csv");
    } catch (error) {
      errorMessage.value = getErrorMessage(error);
    }
    progress.value = undefined;
  }
  return (
    <>
      <button
        type="button"
        aria-disabled={!canDownload}
        onClick={canDownload ? downloadAssignments : undefined}
      >
        <Icon name="download" />
        {progress.value === undefined
          ? "Download rows with their group"
          : `Writing: ${formatPercent(progress.value)}`}
      </button>
      {errorMessage.value && <Notice severity="error">{errorMessage.value}</Notice>}
    </>
  );
}
