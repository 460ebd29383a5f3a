import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { Await } from "../../ui/Await";
import { attempt } from "../../ui/attempt";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Dialog";
import { MembersOnly } from "../../ui/Members";
import { PageHead } from "../../ui/PageHead";
import { share } from "../../ui/share";
import { toast } from "../../ui/Toasts";
import { LeagueRaceButton } from "../race/RaceButtons";
import { Results } from "./Results";
import { type LeagueProps, Roster } from "./Roster";
import "./LeaguePage.css";

const REFRESH_MS = 30_000;

function Invitation({ league, onChange }: LeagueProps) {
  const [asking, setAsking] = useState(false);
  const link = `${location.origin}/join/${league.invite_code}`;
  async function renew() {
    setAsking(false);
    await unwrap(api.POST("/api/v1/leagues/{id}/renew", { params: { path: { id: league.id } } }));
    toast("The old link no longer works.");
    onChange();
  }
  return (
    <section class="panel stack">
      <h2>Invite friends</h2>
      <p class="soft">Anyone with this link can join, and then sees the members' daily times.</p>
      <input
        class="invite-link"
        aria-label="Invitation link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="actions">
        <Button
          kind="primary"
          icon="share"
          onClick={() => share(`Join my Yukon league, ${league.name}:\n${link}`)}
        >
          Share link
        </Button>
        {league.is_owner && <Button onClick={() => setAsking(true)}>Renew link</Button>}
      </div>
      {asking && (
        <Confirm
          title="Renew the link?"
          action="Renew"
          onConfirm={() => attempt(renew)}
          onClose={() => setAsking(false)}
        >
          The link you have shared stops working. Members stay.
        </Confirm>
      )}
    </section>
  );
}

export default function LeaguePage({ id }: { id: string }) {
  const username = me.value?.username;
  const query = useQuery(
    async () =>
      username ? unwrap(api.GET("/api/v1/leagues/{id}", { params: { path: { id } } })) : undefined,
    [username],
    { everyMs: REFRESH_MS, topics: [`league:${id}`] },
  );
  return (
    <div class="stack">
      <PageHead eyebrow="Private league" title={query.data?.name ?? "League"}>
        {query.data && <LeagueRaceButton id={id} />}
      </PageHead>
      <MembersOnly icon="lock" title="Members only" reason="Log in to see this league.">
        {() => (
          <Await query={query} missing="You are not in this league">
            {(league) => (
              <div class="stack columns">
                {league.member_count === 1 && (
                  <Invitation league={league} onChange={query.reload} />
                )}
                {league.member_count > 1 && <Results key={league.member_count} league={id} />}
                <div class="stack">
                  {league.member_count > 1 && (
                    <Invitation league={league} onChange={query.reload} />
                  )}
                  <Roster league={league} onChange={query.reload} />
                </div>
              </div>
            )}
          </Await>
        )}
      </MembersOnly>
    </div>
  );
}
