import { type Chart, export_chart_csv, export_chart_svg } from "#wasm";
import { downloadFile } from "../ui/download-file.ts";

const SVG_MEDIA_TYPE = "image/svg+xml";
/** Keeps the image sharp on high-density displays and slides. */
const PNG_SCALE = 2;

async function renderPng(chart: Chart): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([export_chart_svg(chart)], { type: SVG_MEDIA_TYPE }));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

const DOWNLOAD_HANDLERS = {
  SVG: (chart: Chart) => downloadFile(`${chart.id}.svg`, export_chart_svg(chart), SVG_MEDIA_TYPE),
  PNG: async (chart: Chart) => downloadFile(`${chart.id}.png`, await renderPng(chart), "image/png"),
  CSV: (chart: Chart) => downloadFile(`${chart.id}.csv`, export_chart_csv(chart), "text/csv"),
};

export function ChartDownloads({ chart }: { chart: Chart }) {
  return (
    <div>
      {Object.entries(DOWNLOAD_HANDLERS).map(([format, downloadChart]) => (
        <button
          key={format}
          type="button"
          class="borderless small"
          aria-label={`Save as ${format}: ${chart.title}`}
          onClick={() => downloadChart(chart)}
        >
          {format}
        </button>
      ))}
    </div>
  );
}
