import { useSignal } from "@preact/signals";
import { formatCount, pluralize } from "./format.ts";

/** Small enough to render many times per second without delaying input. */
const DEFAULT_PAGE_SIZE = 32;

/** Returns the current page of `items`, and the pagination controls if there are several pages. */
export function usePagination<Item>(
  items: readonly Item[],
  noun: string,
  pageSize = DEFAULT_PAGE_SIZE,
) {
  const requestedPage = useSignal(0);
  const lastPage = Math.max(0, Math.ceil(items.length / pageSize) - 1);
  const currentPage = Math.min(requestedPage.value, lastPage);
  const offset = currentPage * pageSize;
  const pageItems = items.slice(offset, offset + pageSize);
  const goToPage = (page: number) => {
    requestedPage.value = Math.max(0, Math.min(page, lastPage));
  };
  const pagination = lastPage > 0 && (
    <div class="row">
      <button
        type="button"
        aria-disabled={currentPage === 0}
        onClick={() => goToPage(currentPage - 1)}
      >
        Previous
      </button>
      <button
        type="button"
        aria-disabled={currentPage === lastPage}
        onClick={() => goToPage(currentPage + 1)}
      >
        Next
      </button>
      <span class="hint">
        {formatCount(offset + 1)} to {formatCount(offset + pageItems.length)} of{" "}
        {pluralize(items.length, noun)}
      </span>
    </div>
  );
  return { pageItems, pagination };
}
