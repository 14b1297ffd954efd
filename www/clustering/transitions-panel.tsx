import { get_cluster_color, type TransitionView } from "#wasm";
import { formatCount } from "../ui/format.ts";
import { Panel } from "../ui/panel.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { usePagination } from "../ui/use-pagination.tsx";

const PAGE_SIZE = 10;

/** The cluster transitions, newest first. */
export function TransitionsPanel({ transitions }: { transitions: TransitionView[] }) {
  const { pageItems, pagination } = usePagination(transitions.toReversed(), "change", PAGE_SIZE);
  return (
    <Panel title="Changes">
      {pageItems.length === 0 ? (
        <p class="secondary-text">No group has appeared, disappeared, split, merged or moved.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th scope="col">What happened, newest first</th>
              <th scope="col" class="number">
                Reported at row
              </th>
            </tr>
          </thead>
          <tbody>
            {pageItems.map(({ row, words: text, cluster, other }) => (
              <tr key={`${row} ${text}`}>
                <td>
                  <Swatch color={get_cluster_color(other ?? cluster)}>{text}</Swatch>
                </td>
                <td class="number">{formatCount(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {pagination}
    </Panel>
  );
}
