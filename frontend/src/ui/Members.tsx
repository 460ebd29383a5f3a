import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useQuery } from "../api/useQuery";
import { authLink, maySignUp } from "../session/login";
import { hadLogin, type Me, me, refreshMe, seesResults } from "../session/me";
import { LinkButton } from "./Button";
import type { IconName } from "./Icon";
import { PageHead } from "./Page";
import { Await, Empty } from "./States";

/** Draws its children once the server has said who is playing. */
export function WithMe({ children }: { children: (player: Me) => ComponentChildren }) {
  const query = useQuery(async () => me.value ?? refreshMe(), []);
  return <Await query={{ ...query, data: me.value ?? undefined }}>{children}</Await>;
}

/** Why there is no Sign up button. */
export function WhoMayJoin() {
  const signup = me.value?.signup;
  if (signup === "invite")
    return <p class="soft who-may-join">{t`New players need an invitation.`}</p>;
  return signup === "closed" ? (
    <p class="soft who-may-join">{t`This site is not taking new players.`}</p>
  ) : null;
}

/** Sign-up and login, each of which comes back to this page. */
export function AuthButtons({ signUp = t`Sign up`, next }: { signUp?: string; next?: string }) {
  if (!maySignUp()) {
    return (
      <>
        <div class="row">
          <LinkButton kind="primary" href={authLink("login", next)}>
            {t`Log in`}
          </LinkButton>
        </div>
        <WhoMayJoin />
      </>
    );
  }
  if (hadLogin.value) {
    return (
      <div class="row">
        <LinkButton kind="primary" href={authLink("login", next)}>
          {t`Log in again`}
        </LinkButton>
        <LinkButton href={authLink("signup", next)}>{signUp}</LinkButton>
      </div>
    );
  }
  return (
    <div class="row">
      <LinkButton kind="primary" href={authLink("signup", next)}>
        {signUp}
      </LinkButton>
      <LinkButton href={authLink("login", next)}>{t`Log in`}</LinkButton>
    </div>
  );
}

interface MembersOnlyProps {
  icon: IconName;
  /** What a guest is told, as a heading and a sentence. */
  title: string;
  reason: string;
  children: (player: Me) => ComponentChildren;
}

function LoginOffer({ icon, title, reason }: Omit<MembersOnlyProps, "children">) {
  return (
    <div class="panel">
      <Empty icon={icon} title={hadLogin.value ? t`You are logged out` : title}>
        <p class="soft">{reason}</p>
        <AuthButtons />
      </Empty>
    </div>
  );
}

export function MembersOnly({ children, ...offer }: MembersOnlyProps) {
  return (
    <WithMe>{(player) => (player.username ? children(player) : <LoginOffer {...offer} />)}</WithMe>
  );
}

interface ResultsOnlyProps {
  /** Such as "Log in to see the leaderboard". */
  title: string;
  /** The page's heading, if the children would have drawn it. */
  heading?: string;
  children?: ComponentChildren;
}

/** Children that show other players' results. They load nothing until the visitor may see those. */
export function ResultsOnly({ title, heading, children }: ResultsOnlyProps) {
  if (seesResults()) return <>{children}</>;
  const reason = t`On this site, only players with an account see names and results.`;
  return (
    <div class="stack">
      {heading && <PageHead title={heading} />}
      <WithMe>{() => <LoginOffer icon="trophy" title={title} reason={reason} />}</WithMe>
    </div>
  );
}
