import { useLocation } from "preact-iso";

/** The table that the reader came from, and the `search` that keeps it in links within Learn. */
export function useWayBack(): { table?: string; search: string } {
  const { game = "" } = useLocation().query;
  return /^[\w-]+$/.test(game)
    ? { table: `/game/${game}`, search: `?game=${game}` }
    : { search: "" };
}
