import type { ComponentChildren } from "preact";
import { ScrollArea } from "../ui/scroll-area.tsx";

export type TableColumn<Row> = readonly [
  header: ComponentChildren,
  renderCell: (row: Row) => ComponentChildren,
];

interface MetricsTableProps<Row> {
  title: string;
  hint?: ComponentChildren;
  rows: readonly Row[];
  /** The first column holds the row headers, and the others are numeric. */
  columns: readonly [TableColumn<Row>, ...TableColumn<Row>[]];
}

/** A titled table of right-aligned numbers. */
export function MetricsTable<Row>({
  title,
  hint,
  rows,
  columns: [[firstHeader, renderRowHeader], ...metricColumns],
}: MetricsTableProps<Row>) {
  return (
    <div class="stack compact">
      <div>
        <h3>{title}</h3>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <ScrollArea label={title}>
        <table class="metrics-table">
          <thead>
            <tr>
              <th scope="col">{firstHeader}</th>
              {metricColumns.map(([header], columnIndex) => (
                <th key={columnIndex} scope="col">
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, rowIndex) => (
              <tr key={rowIndex}>
                <th scope="row">{renderRowHeader(row)}</th>
                {metricColumns.map(([, renderCell], columnIndex) => (
                  <td key={columnIndex} class="number">
                    {renderCell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
    </div>
  );
}
