import { useLocation } from "preact-iso";

type Search = Record<string, string | undefined>;

/** A page's filters, kept in its address so that reloading and sharing keep them. */
export function useSearch(): [Search, (changes: Search) => void] {
  const { path, query, route } = useLocation();
  const change = (changes: Search) => {
    const search = new URLSearchParams();
    // Any change but a turn of the page goes back to the first one.
    for (const [name, value] of Object.entries({ ...query, page: undefined, ...changes })) {
      if (value) search.set(name, value);
    }
    route(String(search) ? `${path}?${search}` : path, true);
  };
  return [query, change];
}

export function pageNumber(search: Search): number {
  return Math.max(1, Math.floor(Number(search.page)) || 1);
}
