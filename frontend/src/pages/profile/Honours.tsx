import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { me } from "../../session/me";
import { formatDuration, formatNumber, formatPercent } from "../../ui/format";
import { Figures, Sky } from "../../ui/Page";
import { boardLink } from "../common/boards";
import { asHeading, dayDate, monthName } from "../common/dates";
import { Row, Rows } from "../common/lists";
import { Avatar, Medal } from "../common/players";
import { STATE_NAMES } from "../daily/Outcome";

const METALS = {
  bronze: t({ message: "Bronze", context: "medal" }),
  silver: t({ message: "Silver", context: "medal" }),
  gold: t({ message: "Gold", context: "medal" }),
};

type Props = { profile: Schemas["PlayerProfile"] };

export function useProfile(username: string) {
  const params = { path: { username } };
  return useQuery(() => unwrap(api.GET("/api/v1/players/{username}", { params })), [username]);
}

interface BannerProps extends Partial<Props> {
  username: string;
  children?: ComponentChildren;
}

/** The player's avatar, name and streak. `children` are its buttons. */
export function ProfileBanner({ username, profile, children }: BannerProps) {
  return (
    <div class="under-sky">
      <Sky>
        <div class="profile-banner">
          <Avatar name={username} />
          <div>
            <h1>{username}</h1>
            <p class="soft">
              {profile
                ? t({
                    message: `Since ${{ month: monthName(`${profile.joined}-01`) }}`,
                    comment:
                      "When the player joined. month is in the nominative, such as December 2026.",
                  })
                : "\u00a0"}
            </p>
          </div>
          {children && <div class="row">{children}</div>}
        </div>
      </Sky>
      <div class="panel">
        <Figures
          items={[
            [
              plural(
                { days: profile?.streak.current ?? 0 },
                { one: "Day", other: "Days in a row" },
              ),
              profile?.streak.current ?? "–",
            ],
            [t`Best streak`, profile?.streak.best ?? "–"],
            [
              t({
                message: plural(
                  { boards: profile?.boards_won ?? 0 },
                  { one: "Board won", other: "Boards won" },
                ),
                comment: "A label under the number.",
              }),
              profile ? formatNumber(profile.boards_won) : "–",
            ],
          ]}
        />
      </div>
    </div>
  );
}

export function Medals({ profile: { medals } }: Props) {
  return (
    <section class="panel stack">
      <h2>{t`Medals`}</h2>
      {medals.length ? (
        <ul class="medals small">
          {medals.map(({ month, medal, days_won }) => (
            <li key={month}>
              <Medal metal={medal} />
              <strong>{asHeading(monthName(`${month}-01`))}</strong>
              <span class="soft">
                {medal && `${METALS[medal]}, `}
                {plural({ days: days_won }, { one: "# day", other: "# days" })}
              </span>
            </li>
          ))}
        </ul>
      ) : (
        <div class="medal-note">
          <Medal metal={null} />
          <p class="soft">
            <Trans>
              None yet. A month earns one by its days won: see the <a href="/calendar">calendar</a>.
            </Trans>
          </p>
        </div>
      )}
    </section>
  );
}

function ResultBadge({ state, how_far, elapsed_ms }: Schemas["PublicResult"]) {
  if (elapsed_ms === null) {
    const percent = formatPercent(how_far);
    return <span class="badge figures">{t`Reached ${percent}`}</span>;
  }
  return (
    <span class={state === "ranked" ? "badge figures good" : "badge figures"}>
      {state === "ranked" ? t`Won` : STATE_NAMES[state]} {formatDuration(elapsed_ms)}
    </span>
  );
}

export function RecentBoards({ profile: { username, recent, boards_won } }: Props) {
  // A held win counts as a board won, but only its player is told that it is held.
  const isHeld = boards_won > 0 && username === me.value?.username;
  return (
    <section class="panel stack">
      <h2>{t`Recent boards`}</h2>
      {recent.length ? (
        <Rows>
          {recent.map((result) => (
            <Row
              key={result.date + result.variant}
              href={boardLink(result, "leaderboard")}
              title={asHeading(dayDate(result.date))}
              note={shortName(result.variant)}
            >
              <ResultBadge {...result} />
            </Row>
          ))}
        </Rows>
      ) : (
        <p class="soft">
          {isHeld
            ? t`A win that is being checked shows here after staff approve it.`
            : t`No results to show yet.`}
        </p>
      )}
    </section>
  );
}
