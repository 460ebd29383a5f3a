/** A league's members, its settings and its invitation. */

import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { me } from "../../session/me";
import { site } from "../../session/site";
import { Button, IconButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { useDraftDialog } from "../../ui/drafts";
import { isolate } from "../../ui/format";
import { Switch } from "../../ui/forms";
import { share } from "../../ui/share";
import { attempt, toast } from "../../ui/Toasts";
import { localDay } from "../common/dates";
import { Row, Rows } from "../common/lists";
import { ReportButton } from "../reports/ReportButton";
import { LeagueForm, leagueDraft } from "./LeagueForm";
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
  if (!heir) return t`You are its only member, so the league ends.`;
  const warning = t`You will need an invitation to come back.`;
  return is_owner
    ? `${t`${{ name: isolate(heir.username) }} becomes the owner.`} ${warning}`
    : warning;
}

interface MembersProps extends LeagueProps {
  today: string;
  offersSeason: boolean;
}

/** The members, and the ways to manage one, change the league, leave it or end it. */
export function Members({ league, onChange, today, offersSeason }: MembersProps) {
  const { route } = useLocation();
  const [question, ask] = useState<Question>();
  const [editing, setEditing] = useDraftDialog(leagueDraft(league));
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
    title: t`Make ${{ name: isolate(username) }} the owner?`,
    consequence: t`You become an organiser. Only the new owner can give the league back to you.`,
    action: t`Make owner`,
    act: () => setRole(username, "owner"),
  });
  const askInstead = (next: Question) => () => {
    manage(undefined);
    ask(next);
  };

  const remove = (username: string): Question => ({
    title: t`Remove ${{ name: isolate(username) }}?`,
    consequence: t`The invitation link also changes, so they cannot join again with the old one.`,
    action: t`Remove`,
    act: async () => {
      const params = { path: { id, username } };
      await unwrap(api.DELETE(MEMBER, { params }));
      toast(t`${{ name: isolate(username) }} is no longer a member.`);
      onChange();
    },
  });
  const leave: Question = {
    title: t`Leave ${{ league: isolate(name) }}?`,
    consequence: leavingMeans(league),
    action: t({ message: "Leave", comment: "A button: leave a league or a race." }),
    act: () =>
      unwrap(api.POST("/api/v1/leagues/{id}/leave", { params })).then(() =>
        route("/leagues", true),
      ),
  };
  const end: Question = {
    title: t({
      message: `Delete ${{ name: isolate(name) }}?`,
      comment: "name is a league's or a season's.",
    }),
    consequence: t`The league ends for every member. Everyone keeps their results.`,
    action: t`Delete`,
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
      <h2>{plural({ members: members.length }, { one: "# member", other: "# members" })}</h2>
      {search}
      <Rows>
        {shown.map(({ username, joined_at, role }) => (
          <Row
            key={username}
            title={username}
            note={t({
              message: `Joined ${{ date: localDay(joined_at) }}`,
              comment: "Under a member's name.",
            })}
          >
            {username === owner && <span class="badge gold">{t`Owner`}</span>}
            {role === "organiser" && <span class="badge">{t`Organiser`}</span>}
            {organises && username !== owner && username !== me.value?.username && (
              <IconButton
                icon="settings"
                label={t`Manage ${{ name: username }}`}
                onClick={() => manage(username)}
              />
            )}
          </Row>
        ))}
      </Rows>
      {more}
      <div class="actions">
        {organises && offersSeason && <NewSeasonButton id={id} today={today} />}
        {organises && <Button onClick={() => setEditing(true)}>{t`Name and scoring`}</Button>}
        <Button onClick={() => ask(leave)}>{t`Leave`}</Button>
        {is_owner && (
          <Button kind="danger" onClick={() => ask(end)}>
            {t`Delete`}
          </Button>
        )}
      </div>
      <ReportButton
        names={members.map(({ username }) => username)}
        league={is_owner ? undefined : { league: id }}
      />
      {editing && (
        <Dialog title={t`Name and scoring`} onClose={() => setEditing(false)}>
          <p class="soft">
            {t`A new scoring also applies to past weeks, and to a season that is running. Finished seasons and public leaderboards do not change.`}
          </p>
          <LeagueForm action={t`Save`} league={league} onSubmit={save} />
        </Dialog>
      )}
      {managed && (
        <Dialog title={managed.username} onClose={() => manage(undefined)}>
          {is_owner && (
            <Switch
              label={t`Organiser`}
              hint={t`An organiser can do all that you can, except delete the league, remove you or name organisers.`}
              checked={managed.role === "organiser"}
              onChange={(isOn) =>
                attempt(() => setRole(managed.username, isOn ? "organiser" : "member"))
              }
            />
          )}
          <div class="actions">
            {is_owner && (
              <Button onClick={askInstead(handOver(managed.username))}>{t`Make owner`}</Button>
            )}
            <Button kind="danger" onClick={askInstead(remove(managed.username))}>
              {t`Remove from league`}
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
    toast(t`The old link no longer works.`);
    onChange();
  }
  return (
    <section class="panel stack">
      <h2>{t`Invite friends`}</h2>
      <p class="soft">{t`Anyone with this link can join, and then sees the members' daily games.`}</p>
      <input
        class="invite-link"
        aria-label={t`Invitation link`}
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
              `${t`Join my league on ${{ site: isolate(site.value.name) }}, ${{ league: isolate(league.name) }}:`}\n${link}`,
            )
          }
        >
          {t`Share link`}
        </Button>
        {isOrganiser(league) && <Button onClick={() => setAsking(true)}>{t`Change link`}</Button>}
      </div>
      {asking && (
        <Confirm
          title={t`Change the link?`}
          action={t({ message: "Change", context: "verb" })}
          onConfirm={() => attempt(renew)}
          onClose={() => setAsking(false)}
        >
          {t`The link you have shared stops working. Members stay.`}
        </Confirm>
      )}
    </section>
  );
}
