import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { locale } from "../../language/i18n";
import { shortName } from "../../rules/variants";
import { Button } from "../../ui/Button";
import { formatDuration, ordinal } from "../../ui/format";
import { Figures } from "../../ui/Page";
import { Row, Rows } from "../common/lists";
import { listRacers, outcome, raceLink } from "./races";

const PAGE_SIZE = 5;

export function dayOf(moment: string): string {
  return new Date(moment).toLocaleDateString(locale, { day: "numeric", month: "short" });
}

function RaceRow({ race }: { race: Schemas["RaceSummary"] }) {
  const { code, number, over, place, rivals } = race;
  return (
    <Row
      href={over ? raceLink(code, number) : raceLink(code)}
      title={t({
        message: `Against ${{ names: listRacers(rivals) }}`,
        comment: "The other players in a race.",
      })}
      note={`${shortName(race.variant)} · ${dayOf(race.starts_at)} · ${outcome(race)}`}
    >
      <span class={place === 1 ? "badge gold" : over ? "badge" : "badge good"}>
        {place
          ? ordinal(place)
          : over
            ? t({
                message: "No place",
                comment: "A badge: the player got no place in the race's ranking.",
              })
            : t`In progress`}
      </span>
    </Row>
  );
}

/** The player's record and races. Nothing, until they have raced. */
export function RaceHistory() {
  const [page, setPage] = useState(1);
  const query = { page, page_size: PAGE_SIZE };
  const { data } = useQuery(() => unwrap(api.GET("/api/v1/races", { params: { query } })), [page]);
  if (!data?.count) return null;
  const { raced, first, best_ms } = data.record;
  return (
    <section class="panel stack">
      <h2>{t`Your races`}</h2>
      <Figures
        items={[
          [t({ message: "Against people", comment: "Labels a number of races." }), raced],
          [
            t({
              message: plural({ races: first }, { one: "Came first", other: "Came first" }),
              comment: "Labels a number of races.",
            }),
            first,
          ],
          [t`Best time`, best_ms === null ? "–" : formatDuration(best_ms)],
        ]}
      />
      <Rows>
        {data.results.map((race) => (
          <RaceRow key={`${race.code} ${race.number}`} race={race} />
        ))}
      </Rows>
      {data.count > PAGE_SIZE && (
        <div class="spread">
          <Button kind="quiet" busy={page === 1} onClick={() => setPage(page - 1)}>
            {t`Newer races`}
          </Button>
          <Button
            kind="quiet"
            busy={page * PAGE_SIZE >= data.count}
            onClick={() => setPage(page + 1)}
          >
            {t`Older races`}
          </Button>
        </div>
      )}
    </section>
  );
}
