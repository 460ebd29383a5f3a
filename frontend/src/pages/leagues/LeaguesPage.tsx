import { plural, t } from "@lingui/core/macro";
import { useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { MembersOnly } from "../../ui/Members";
import { PageHead } from "../../ui/Page";
import { Await, Empty } from "../../ui/States";
import { fetchLeagues, Row, Rows } from "../common/lists";
import { LeagueForm } from "./LeagueForm";

const PITCH = t`In a league, your friends, family or office see each other play each day, and every week or season has a champion.`;

function Leagues() {
  const { route } = useLocation();
  const query = useQuery(fetchLeagues, []);
  /** The player's leagues before the first try. A try whose reply was lost may have added one. */
  const before = useRef<Schemas["LeagueSummary"][] | undefined>(undefined);
  async function madeAlready(name: string) {
    const known = before.current?.map(({ id }) => id);
    before.current ??= query.data;
    if (!known) return undefined;
    return (await fetchLeagues()).find(
      (one) => one.name === name.trim() && !known.includes(one.id),
    );
  }
  async function create(body: Schemas["LeagueNameRequest"]) {
    const league =
      (await madeAlready(body.name)) ?? (await unwrap(api.POST("/api/v1/leagues", { body })));
    route(`/leagues/${league.id}`);
  }
  return (
    <div class="stack columns">
      <div class="panel">
        <Await query={query}>
          {(leagues) =>
            leagues.length ? (
              <Rows>
                {leagues.map(({ id, name, member_count }) => (
                  <Row
                    key={id}
                    href={`/leagues/${id}`}
                    icon="users"
                    title={name}
                    note={plural(
                      { members: member_count },
                      { one: "# member", other: "# members" },
                    )}
                  />
                ))}
              </Rows>
            ) : (
              <Empty icon="users" title={t`No leagues yet`}>
                <p class="soft">
                  {PITCH} {t`Start a league, or open a friend's invitation.`}
                </p>
              </Empty>
            )
          }
        </Await>
      </div>
      <section class="panel stack">
        <h2>{t`Start a league`}</h2>
        <LeagueForm action={t`Create league`} onSubmit={create} />
      </section>
    </div>
  );
}

export default function LeaguesPage() {
  return (
    <div class="stack">
      <PageHead title={t`Leagues`} />
      <MembersOnly icon="users" title={t`Play together, every day`} reason={PITCH}>
        {() => <Leagues />}
      </MembersOnly>
    </div>
  );
}
