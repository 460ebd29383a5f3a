import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { GameRow, Pager, pageNumber, Rows, useSearch } from "../common/lists";
import { DeviceGames } from "./DeviceGames";

const AT_FIRST = 2;
const A_PAGE = 10;

/** Every game that can be continued. The short list leaves out the one `offered` above it. */
export function Unfinished({ offered }: { offered?: string }) {
  const page = pageNumber(useSearch()[0]);
  const query = { status: "playing", order: "played", page, page_size: A_PAGE } as const;
  const load = () => unwrap(api.GET("/api/v1/games", { params: { query } }));
  const { data, error } = useQuery(load, [page]);
  return (
    <>
      <DeviceGames alone={Boolean(error)} />
      {data && !error && <OnSite data={data} offered={offered} />}
    </>
  );
}

function OnSite({ data, offered }: { data: Schemas["GamePage"]; offered?: string }) {
  const [search, change] = useSearch();
  const page = pageNumber(search);
  const others = data.results.filter((game) => game.id !== offered);
  const showsAll = search.games === "all";
  if (!others.length && page === 1) return null;
  return (
    <section class="panel">
      <h2 class="eyebrow">Unfinished</h2>
      <Rows>
        {(showsAll ? data.results : others.slice(0, AT_FIRST)).map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
      </Rows>
      {showsAll && <Pager count={data.count} size={A_PAGE} />}
      {others.length > AT_FIRST || showsAll ? (
        <div class="actions">
          <Button kind="quiet" onClick={() => change({ games: showsAll ? undefined : "all" })}>
            {showsAll ? "Show fewer" : `Show all ${formatNumber(data.count)}`}
          </Button>
        </div>
      ) : null}
    </section>
  );
}
