/** A league's members, its settings and its invitation. */

import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { site } from "../../session/site";
import { Button } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { isolate, plural } from "../../ui/format";
import { share } from "../../ui/share";
import { attempt, toast } from "../../ui/Toasts";
import { localDay } from "../common/dates";
import { Row, Rows, useShortList } from "../common/lists";
import { ReportButton } from "../reports/ReportButton";
import { LeagueForm } from "./LeagueForm";

export interface LeagueProps {
  league: Schemas["League"];
  onChange: () => void;
}

interface Question {
  title: string;
  consequence: string;
  action: string;
  act: () => Promise<unknown>;
}

function leavingMeans({ is_owner, members }: Schemas["League"]): string {
  const heir = members[1];
  if (!heir) return "You are its only member, so the league ends.";
  return `${is_owner ? `It passes to ${isolate(heir.username)}. ` : ""}You will need an invitation to come back.`;
}

/** The members, and the ways to remove one, change the league, leave it or end it. */
export function Members({ league, onChange }: LeagueProps) {
  const { route } = useLocation();
  const [question, ask] = useState<Question>();
  const [editing, setEditing] = useState(false);
  const { id, name, members, owner, is_owner } = league;
  const params = { path: { id } };
  const [shown, more] = useShortList(members);

  const remove = (username: string): Question => ({
    title: `Remove ${isolate(username)}?`,
    consequence: "The invitation link is renewed too, so that the old one can't bring them back.",
    action: "Remove",
    act: async () => {
      const params = { path: { id, username } };
      await unwrap(api.DELETE("/api/v1/leagues/{id}/members/{username}", { params }));
      toast(`${isolate(username)} is no longer a member.`);
      onChange();
    },
  });
  const leave: Question = {
    title: `Leave ${isolate(name)}?`,
    consequence: leavingMeans(league),
    action: "Leave",
    act: () =>
      unwrap(api.POST("/api/v1/leagues/{id}/leave", { params })).then(() =>
        route("/leagues", true),
      ),
  };
  const end: Question = {
    title: `Delete ${isolate(name)}?`,
    consequence: "The league ends for every member. Everyone keeps their results.",
    action: "Delete",
    act: () =>
      unwrap(api.DELETE("/api/v1/leagues/{id}", { params })).then(() => route("/leagues", true)),
  };
  async function save(body: Schemas["LeagueNameRequest"]) {
    await unwrap(api.PUT("/api/v1/leagues/{id}", { params, body }));
    setEditing(false);
    onChange();
  }

  return (
    <section class="panel stack">
      <h2>{plural(members.length, "member")}</h2>
      <Rows>
        {shown.map(({ username, joined_at }) => (
          <Row key={username} title={username} note={`Joined ${localDay(joined_at)}`}>
            {username === owner && <span class="badge gold">Owner</span>}
            {is_owner && username !== owner && (
              <Button
                kind="quiet"
                aria-label={`Remove ${username}`}
                onClick={() => ask(remove(username))}
              >
                Remove
              </Button>
            )}
          </Row>
        ))}
      </Rows>
      {more}
      <div class="actions">
        {is_owner && <Button onClick={() => setEditing(true)}>Name and scoring</Button>}
        <Button onClick={() => ask(leave)}>Leave</Button>
        {is_owner && (
          <Button kind="danger" onClick={() => ask(end)}>
            Delete
          </Button>
        )}
      </div>
      <ReportButton
        names={members.map(({ username }) => username)}
        league={is_owner ? undefined : { league: id }}
      />
      {editing && (
        <Dialog title="Name and scoring" onClose={() => setEditing(false)}>
          <p class="soft">
            A new scoring applies to past weeks too. Public standings never change.
          </p>
          <LeagueForm action="Save" league={league} onSubmit={save} />
        </Dialog>
      )}
      {question && (
        <Confirm
          title={question.title}
          action={question.action}
          danger
          onClose={() => ask(undefined)}
          onConfirm={() => {
            ask(undefined);
            attempt(question.act);
          }}
        >
          {question.consequence}
        </Confirm>
      )}
    </section>
  );
}

export function Invitation({ league, onChange }: LeagueProps) {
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
      <p class="soft">Anyone with this link can join, and then sees the members' daily games.</p>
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
          onClick={() =>
            share(
              `Join my league on ${isolate(site.value.name)}, ${isolate(league.name)}:\n${link}`,
            )
          }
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
