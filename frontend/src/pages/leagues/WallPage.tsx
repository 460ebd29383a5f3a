/** A league's results for a screen on a wall: live, and with nothing to press. */

import { t } from "@lingui/core/macro";
import { api, unwrap } from "../../api/client";
import { isCutOff } from "../../api/connection";
import { useQuery } from "../../api/useQuery";
import { site } from "../../session/site";
import { formatNumber } from "../../ui/format";
import { Sky, useTitle } from "../../ui/Page";
import { Await } from "../../ui/States";
import { Avatar, Cup } from "../common/players";
import { nameOf, PLACES_SHARED, restOf, type Sheet, stateOf, titleOf } from "./sheets";

function Column({ sheet }: { sheet: Sheet }) {
  const title = titleOf(sheet);
  const hasChampion = sheet.period === "season" && sheet.is_final;
  return (
    <section class="wall-sheet" aria-label={title}>
      <p class="eyebrow">{stateOf(sheet)}</p>
      <h2>{title}</h2>
      {sheet.places.length === 0 && (
        <p class="soft">{sheet.is_final ? t`Nobody scored` : t`Nobody has points yet.`}</p>
      )}
      <ol class="figures">
        {sheet.places.slice(0, PLACES_SHARED).map((place, index) => (
          <li key={place.username ?? index} data-rank={place.rank}>
            <span class="wall-rank">{formatNumber(place.rank)}</span>
            {hasChampion && place.rank === 1 ? <Cup /> : <Avatar name={place.username ?? ""} />}
            <bdi class={place.username ? undefined : "soft"} translate={!place.username}>
              {nameOf(place)}
            </bdi>
            <b>{formatNumber(place.points)}</b>
          </li>
        ))}
      </ol>
      <p class="soft">{restOf(sheet, PLACES_SHARED)}</p>
    </section>
  );
}

export default function WallPage({ code }: { code: string }) {
  const params = { path: { code } };
  const query = useQuery(() => unwrap(api.GET("/api/v1/walls/{code}", { params })), [code], {
    topics: [`wall:${code}`],
  });
  const title = query.data?.name ?? t`A league's results`;
  useTitle(title);
  return (
    <main id="content" class="wall night" tabIndex={-1}>
      <Sky>
        <div class="spread wrap">
          <h1>{title}</h1>
          {query.data && (query.error || isCutOff.value) && (
            <p role="status">{t`There is no connection, so these results may be old.`}</p>
          )}
          <a href="/">{site.value.name}</a>
        </div>
      </Sky>
      <Await query={query} missing={t`This wall link is off`}>
        {({ sheets }) => (
          <div class="wall-sheets">
            {sheets.map((sheet) => (
              <Column key={sheet.period} sheet={sheet} />
            ))}
          </div>
        )}
      </Await>
    </main>
  );
}
