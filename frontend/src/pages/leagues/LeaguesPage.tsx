import { useLocation } from "preact-iso";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { Await } from "../../ui/Await";
import { plural } from "../../ui/format";
import { MembersOnly } from "../../ui/Members";
import { PageHead } from "../../ui/PageHead";
import { Empty } from "../../ui/States";
import { fetchLeagues } from "../common/LeagueFilter";
import { Row, Rows } from "../common/Rows";
import { NameForm } from "./NameForm";

const PITCH = "A league narrows every leaderboard to your friends, family or office.";

function Leagues() {
  const { route } = useLocation();
  const query = useQuery(fetchLeagues, []);
  async function create(name: string) {
    const league = await unwrap(api.POST("/api/v1/leagues", { body: { name } }));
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
                    note={plural(member_count, "member")}
                  />
                ))}
              </Rows>
            ) : (
              <Empty icon="users" title="No leagues yet">
                <p class="soft">{PITCH} Start one, or open a friend's invitation.</p>
              </Empty>
            )
          }
        </Await>
      </div>
      <section class="panel stack">
        <h2>Start a league</h2>
        <NameForm action="Create league" onSubmit={create} />
      </section>
    </div>
  );
}

export default function LeaguesPage() {
  return (
    <div class="stack">
      <PageHead title="Leagues" />
      <MembersOnly icon="users" title="Race your friends" reason={PITCH}>
        {() => <Leagues />}
      </MembersOnly>
    </div>
  );
}
