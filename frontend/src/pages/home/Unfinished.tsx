import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { connection } from "../../api/connection";
import { onRefresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { allSavedGames } from "../../game/queue";
import {
  allRecords,
  awaitsLogin,
  dropRecord,
  isOwn,
  isUploaded,
  readRecord,
} from "../../offline/storage";
import { shortName } from "../../rules/variants";
import { authLink } from "../../session/login";
import { me } from "../../session/me";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { GameRow, Pager, pageNumber, Row, Rows, useSearch } from "../common/lists";

const UNFINISHED_SHOWN = 3;

/** What the site cannot list: games that it refused or awaits and, while `alone`, those here. */
function DeviceGames({ alone }: { alone: boolean }) {
  const [, setChanges] = useState(0);
  const redraw = () => setChanges((count) => count + 1);
  useEffect(() => onRefresh(redraw), []);

  const records = allRecords().filter(isOwn);
  const refused = records.filter(({ refusal }) => refusal);
  const dealtOnline = allSavedGames().filter(({ game }) => !game.offline && !readRecord(game.id));
  const unfinished = [...records.filter(({ refusal }) => !refusal), ...dealtOnline.filter(isOwn)]
    .map(({ game }) => game)
    .filter(({ status }) => alone && status === "playing")
    .sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at))
    .slice(0, UNFINISHED_SHOWN);
  const waiting = records.filter((record) => !isUploaded(record) && !record.refusal).length;
  const isWaiting = waiting > 0 && connection.value !== "fine";
  const held =
    allRecords().filter(awaitsLogin).length +
    dealtOnline.filter((saved) => !isOwn(saved) && saved.actions.length).length;
  const needsLogin = me.value?.username === null && held > 0;
  if (!refused.length && !unfinished.length && !isWaiting && !needsLogin) return null;

  const discard = (id: string) => {
    dropRecord(id);
    redraw();
  };
  return (
    <section class="panel">
      <h2 class="eyebrow">{t`On this device`}</h2>
      <Rows>
        {unfinished.map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
        {refused.map(({ game, refusal }) => (
          <Row
            key={game.id}
            title={t`${{ game: shortName(game.variant) }}, not saved`}
            note={refusal}
          >
            <Button onClick={() => discard(game.id)}>
              {t({
                message: "Discard",
                comment: "A button: delete a game that could not be saved.",
              })}
            </Button>
          </Row>
        ))}
      </Rows>
      {isWaiting && (
        <p class="soft small">
          {plural(waiting, {
            one: "# game will be added to your history when the site can be reached.",
            other: "# games will be added to your history when the site can be reached.",
          })}
        </p>
      )}
      {needsLogin && (
        <p>
          {plural(held, {
            one: "# game will be saved when the same player logs in again.",
            other: "# games will be saved when the same player logs in again.",
          })}
          <br />
          <a href={authLink("login")}>{t`Log in`}</a>
        </p>
      )}
    </section>
  );
}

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
      <h2 class="eyebrow">{t({ message: "Unfinished", context: "heading over games" })}</h2>
      <Rows>
        {(showsAll ? data.results : others.slice(0, AT_FIRST)).map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
      </Rows>
      {showsAll && <Pager count={data.count} size={A_PAGE} />}
      {others.length > AT_FIRST || showsAll ? (
        <div class="actions">
          <Button kind="quiet" onClick={() => change({ games: showsAll ? undefined : "all" })}>
            {showsAll
              ? t`Show fewer`
              : t({
                  message: `Show all ${{ count: formatNumber(data.count) }}`,
                  comment: "count is a number of games.",
                })}
          </Button>
        </div>
      ) : null}
    </section>
  );
}
