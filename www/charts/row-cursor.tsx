import { signal } from "@preact/signals";
import type { Chart, PlotArea } from "#wasm";
import { formatCount, formatDecimal, formatPercent } from "../ui/format.ts";
import { Swatch } from "../ui/swatch.tsx";

/** The row under the pointer. Every chart draws a line there, and `chartId` adds a tooltip. */
const hoverPosition = signal<{ row: number; chartId: string }>();

export interface RowSelection {
  selectedRow: number | undefined;
  onSelect: (row: number) => void;
}

interface RowCursorProps {
  chart: Chart;
  plotArea: PlotArea;
  selection?: RowSelection;
}

/** A pointer overlay on a chart's plot area. `HistorySlider` is its keyboard equivalent. */
export function RowCursor({ chart, plotArea, selection }: RowCursorProps) {
  const { left, right, top, bottom } = plotArea;
  const [firstRow, lastRow] = plotArea.row_range;
  const getPointerRow = (event: MouseEvent) =>
    Math.round(firstRow + (Math.max(event.offsetX, 0) / (right - left)) * (lastRow - firstRow));
  const renderLine = (row: number | undefined, className: string) =>
    row !== undefined &&
    row <= lastRow && (
      <div
        class={className}
        style={{ left: `${((row - firstRow) / (lastRow - firstRow)) * 100}%` }}
      />
    );
  const hover = hoverPosition.value;

  return (
    <div
      class={selection ? "row-cursor selectable" : "row-cursor"}
      style={{
        left: `${left}px`,
        top: `${top}px`,
        width: `${right - left}px`,
        height: `${bottom - top}px`,
      }}
      aria-hidden="true"
      onPointerMove={(event) => {
        hoverPosition.value = { row: getPointerRow(event), chartId: chart.id };
      }}
      onPointerLeave={() => {
        hoverPosition.value = undefined;
      }}
      onClick={(event) => selection?.onSelect(getPointerRow(event))}
    >
      {renderLine(selection?.selectedRow, "selection-line")}
      {renderLine(hover?.row, "hover-line")}
      {hover?.chartId === chart.id && (
        <ChartTooltip
          chart={chart}
          row={hover.row}
          side={hover.row > (firstRow + lastRow) / 2 ? "left" : "right"}
        />
      )}
    </div>
  );
}

interface ChartTooltipProps {
  chart: Chart;
  row: number;
  side: "left" | "right";
}

function ChartTooltip({ chart: { plot }, row, side }: ChartTooltipProps) {
  const xyPlot = "xy" in plot ? plot.xy : undefined;
  const formatValue = xyPlot?.y_axis.unit === "fraction" ? formatPercent : formatDecimal;
  return (
    <div class="chart-tooltip" style={{ [side]: "var(--space-2)" }}>
      <b>Row {formatCount(row)}</b>
      {xyPlot?.series.map(({ name, color, points }) => (
        <div key={name} class="row space-between">
          <Swatch color={color}>{name}</Swatch>
          <span class="number">{formatValue(points.find(([x]) => x >= row)?.[1])}</span>
        </div>
      ))}
    </div>
  );
}
