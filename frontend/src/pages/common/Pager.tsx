import { IconButton } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { pageNumber, useSearch } from "./useSearch";

export function Pager({ count, size }: { count: number; size: number }) {
  const [search, change] = useSearch();
  const page = pageNumber(search);
  const last = Math.max(1, Math.ceil(count / size));
  if (last === 1 && page === 1) return null;
  const turn = (to: number) => change({ page: to > 1 ? String(to) : undefined });
  return (
    <nav class="spread" aria-label="Pages">
      <IconButton
        icon="previous"
        label="Previous page"
        disabled={page === 1}
        onClick={() => turn(Math.min(page - 1, last))}
      />
      <span class="soft small" aria-live="polite">
        Page {formatNumber(page)} of {formatNumber(last)}
      </span>
      <IconButton
        icon="next"
        label="Next page"
        disabled={page >= last}
        onClick={() => turn(page + 1)}
      />
    </nav>
  );
}
