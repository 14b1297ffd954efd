import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { type Chart, type RenderedChart, render_chart } from "#wasm";
import { ChartDownloads } from "./chart-downloads.tsx";
import { RowCursor, type RowSelection } from "./row-cursor.tsx";
import "./chart-figure.css";

interface ChartFigureProps {
  chart: Chart;
  /** Lets the user select a row by clicking on the chart. */
  selection?: RowSelection;
}

/** A chart that fills its container's width, with its title, text alternative and downloads. */
export function ChartFigure({ chart, selection }: ChartFigureProps) {
  const [containerRef, width] = useElementWidth();
  const renderedChart = useSignal<RenderedChart>();

  useEffect(() => {
    if (width === 0) return;
    // One task per chart, so that drawing many charts does not delay input.
    const timeoutId = setTimeout(() => {
      renderedChart.value = render_chart(chart, width);
    });
    return () => clearTimeout(timeoutId);
  }, [chart, width]);

  const { svg = "", description, plot_area: plotArea } = renderedChart.value ?? {};
  return (
    <figure class="chart stack compact">
      <figcaption>
        <div class="row space-between">
          <h3>{chart.title}</h3>
          <ChartDownloads chart={chart} />
        </div>
        <p class="hint">{chart.caption}</p>
      </figcaption>
      <div ref={containerRef} class="chart-container">
        {/* plotters escapes all text in the SVG. */}
        <div
          role="img"
          aria-label={description ?? chart.title}
          dangerouslySetInnerHTML={{ __html: svg }}
        />
        {plotArea && <RowCursor chart={chart} plotArea={plotArea} selection={selection} />}
      </div>
    </figure>
  );
}

function useElementWidth() {
  const elementRef = useRef<HTMLDivElement>(null);
  const width = useSignal(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      width.value = Math.floor(entry?.contentRect.width ?? 0);
    });
    if (elementRef.current) observer.observe(elementRef.current);
    return () => observer.disconnect();
  }, []);
  return [elementRef, width.value] as const;
}
