/** A league's members, its settings and its invitation. */

import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { me } from "../../session/me";
import { site } from "../../session/site";
import { Button, IconButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { isolate, plural } from "../../ui/format";
import { Switch } from "../../ui/forms";
import { share } from "../../ui/share";
import { attempt, toast } from "../../ui/Toasts";
import { localDay } from "../common/dates";
import { Row, Rows } from "../common/lists";
import { ReportButton } from "../reports/ReportButton";
import { LeagueForm } from "./LeagueForm";
import { isOrganiser } from "./leagues";
import { NewSeasonButton } from "./SeasonForm";
import { useShortList } from "./useShortList";

export interface LeagueProps {
  league: Schemas["League"];
  onChange: () => void;
}

const MEMBER = "/api/v1/leagues/{id}/members/{username}";
const ROLES = ["owner", "organiser", "member"];

interface Question {
  title: string;
  consequence: string;
  action: string;
  act: () => Promise<unknown>;
}

function leavingMeans({ is_owner, members }: Schemas["League"]): string {
  const others = members.filter(({ username }) => username !== me.value?.username);
  const heir = others.find(({ role }) => role === "organiser") ?? others[0];
  if (!heir) return "You are its only member, so the league ends.";
  return is_owner
    ? `${isolate(heir.username)} becomes the owner. You will need an invitation to come back.`
    : "You will need an invitation to come back.";
}

interface MembersProps extends LeagueProps {
  today: string;
  offersSeason: boolean;
}

/** The members, and the ways to manage one, change the league, leave it or end it. */
export function Members({ league, onChange, today, offersSeason }: MembersProps) {
  const { route } = useLocation();
  const [question, ask] = useState<Question>();
  const [editing, setEditing] = useState(false);
  const { id, name, members, owner, is_owner } = league;
  const params = { path: { id } };
  const [managing, manage] = useState<string>();
  const managed = members.find(({ username }) => username === managing);
  const organises = isOrganiser(league);
  const { shown, search, more } = useShortList(
    [...members].sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role)),
  );

  async function setRole(username: string, role: Schemas["Member"]["role"]) {
    await unwrap(api.PUT(MEMBER, { params: { path: { id, username } }, body: { role } }));
    onChange();
  }
  const handOver = (username: string): Question => ({
    title: `Make ${isolate(username)} the owner?`,
    consequence: "You become an organiser. Only the new owner can give the league back to you.",
    action: "Make owner",
    act: () => setRole(username, "owner"),
  });
  const askInstead = (next: Question) => () => {
    manage(undefined);
    ask(next);
  };

  const remove = (username: string): Question => ({
    title: `Remove ${isolate(username)}?`,
    consequence: "The invitation link also changes, so they cannot join again with the old one.",
    action: "Remove",
    act: async () => {
      const params = { path: { id, username } };
      await unwrap(api.DELETE(MEMBER, { params }));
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
      {search}
      <Rows>
        {shown.map(({ username, joined_at, role }) => (
          <Row key={username} title={username} note={`Joined ${localDay(joined_at)}`}>
            {username === owner && <span class="badge gold">Owner</span>}
            {role === "organiser" && <span class="badge">Organiser</span>}
            {organises && username !== owner && username !== me.value?.username && (
              <IconButton
                icon="settings"
                label={`Manage ${username}`}
                onClick={() => manage(username)}
              />
            )}
          </Row>
        ))}
      </Rows>
      {more}
      <div class="actions">
        {organises && offersSeason && <NewSeasonButton id={id} today={today} />}
        {organises && <Button onClick={() => setEditing(true)}>Name and scoring</Button>}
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
            A new scoring also applies to past weeks, and to a season that is running. Finished
            seasons and public leaderboards do not change.
          </p>
          <LeagueForm action="Save" league={league} onSubmit={save} />
        </Dialog>
      )}
      {managed && (
        <Dialog title={managed.username} onClose={() => manage(undefined)}>
          {is_owner && (
            <Switch
              label="Organiser"
              hint="An organiser can do all that you can, except delete the league, remove you or name organisers."
              checked={managed.role === "organiser"}
              onChange={(isOn) =>
                attempt(() => setRole(managed.username, isOn ? "organiser" : "member"))
              }
            />
          )}
          <div class="actions">
            {is_owner && (
              <Button onClick={askInstead(handOver(managed.username))}>Make owner</Button>
            )}
            <Button kind="danger" onClick={askInstead(remove(managed.username))}>
              Remove from league
            </Button>
          </div>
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
        {isOrganiser(league) && <Button onClick={() => setAsking(true)}>Change link</Button>}
      </div>
      {asking && (
        <Confirm
          title="Change the link?"
          action="Change"
          onConfirm={() => attempt(renew)}
          onClose={() => setAsking(false)}
        >
          The link you have shared stops working. Members stay.
        </Confirm>
      )}
    </section>
  );
}
