import { t } from "@lingui/core/macro";
import { me } from "../../session/me";
import { LinkButton } from "../../ui/Button";
import { ResultsOnly } from "../../ui/Members";
import { useTitle } from "../../ui/Page";
import { Await, Notice } from "../../ui/States";
import { ReportButton } from "../reports/ReportButton";
import { Medals, ProfileBanner, RecentBoards, useProfile } from "./Honours";

function Player({ username }: { username: string }) {
  useTitle(username);
  const query = useProfile(username);
  const own = me.value?.username === username ? me.value : undefined;
  return (
    <div class="stack">
      {!query.data && <h1 class="visually-hidden">{username}</h1>}
      <Await query={query} missing={t`No public profile`}>
        {(profile) => (
          <>
            <ProfileBanner username={username} profile={profile}>
              {own && <LinkButton href="/profile">{t`Your games`}</LinkButton>}
            </ProfileBanner>
            {own?.listed === false && (
              <Notice>{t`Your results are private, so nobody else can open this page.`}</Notice>
            )}
            <div class="stack columns">
              <RecentBoards profile={profile} />
              <Medals profile={profile} />
            </div>
            <ReportButton names={[username]} />
          </>
        )}
      </Await>
    </div>
  );
}

/** What others can see of a player. */
export default function PlayerPage({ username }: { username: string }) {
  return (
    <ResultsOnly heading={t`Profile`} title={t`Log in to see this profile`}>
      <Player username={username} />
    </ResultsOnly>
  );
}
