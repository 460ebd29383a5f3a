import { plural, t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ALL_VARIANTS, fullName, isVariant, type Variant } from "../../rules/variants";
import { maySignUp } from "../../session/login";
import { me } from "../../session/me";
import { usualAmong, usualVariant } from "../../session/preferences";
import { LinkButton } from "../../ui/Button";
import { formatDuration, formatNumber, isolate } from "../../ui/format";
import { AuthButtons } from "../../ui/Members";
import { Figures, PageHead, useTitle } from "../../ui/Page";
import { Await, Empty } from "../../ui/States";
import { VariantChoice } from "../common/deals";
import { GameRow, Pager, pageNumber, Rows, useSearch } from "../common/lists";
import { profileLink } from "../common/players";
import { Trend } from "../common/Trend";
import { PuzzleRecord } from "../puzzles/PuzzleRecord";
import { RaceHistory } from "../races/RaceHistory";
import { Medals, ProfileBanner, useProfile } from "./Honours";

const MINUTE_MS = 60_000;

/** The time of each recent win, oldest first. Lower is quicker, and the best is ringed. */
function TimeChart({ wins }: { wins: Schemas["ChartedWin"][] }) {
  const [first, last] = [wins[0], wins.at(-1)];
  if (!first || !last || first === last)
    return (
      <p class="soft time-chart-empty">
        {t`Your times are charted here once you have two. A time is set by winning a deal at the first try, without hints.`}
      </p>
    );

  const times = wins.map((win) => win.elapsed_ms);
  const best = Math.min(...times);
  // An even number of minutes, so that the middle line is a whole one too.
  const top = Math.ceil((Math.max(...times) + 1) / (2 * MINUTE_MS)) * 2 * MINUTE_MS;
  const summary = t`Times of your last wins: first ${{ first: formatDuration(first.elapsed_ms) }}, latest ${{ latest: formatDuration(last.elapsed_ms) }}, best ${{ best: formatDuration(best) }}.`;
  const games = wins.map(({ finished_at, elapsed_ms }) => ({ finished_at, value: elapsed_ms }));
  return <Trend games={games} top={top} best={best} format={formatDuration} summary={summary} />;
}

const LATELY = 10;

/** The skill of each recent game. It shows nothing until there is one. */
function SkillChart({ games }: { games: Schemas["ChartedSkill"][] }) {
  if (games.length === 0) return null;
  const skills = games.map(({ skill }) => skill);
  const latest = skills.slice(-LATELY);
  const average = Math.round(latest.reduce((sum, skill) => sum + skill) / latest.length);
  const best = Math.max(...skills);
  return (
    <>
      <h3>{t`Skill`}</h3>
      <p class="soft small">
        {latest.length > 1
          ? plural(
              { games: latest.length },
              {
                one: `${average} on average over your last # game.`,
                other: `${average} on average over your last # games.`,
              },
            )
          : t({
              message: `${average} in your first scored game.`,
              comment: "average is the player's skill, from 0 to 100.",
            })}{" "}
        {t`The coach measures it: 100 is the best move every time, and 50 is no better than chance.`}
      </p>
      {games.length > 1 && (
        <Trend
          games={games.map(({ finished_at, skill }) => ({ finished_at, value: skill }))}
          top={100}
          best={best}
          format={String}
          summary={t`Skill in your last games: first ${{ first: skills[0] ?? 0 }}, latest ${{ latest: skills.at(-1) ?? 0 }}, best ${best}.`}
        />
      )}
    </>
  );
}

const PAGE_SIZE = 8;

const timeOrDash = (ms: number | null) => (ms === null ? "–" : formatDuration(ms));

function VariantRecord({ record }: { record: Schemas["Record"] }) {
  return (
    <>
      <Figures
        items={[
          [
            t({
              message: plural({ games: record.played }, { one: "Played", other: "Played" }),
              comment: "A label under the number.",
            }),
            formatNumber(record.played),
          ],
          [
            t({
              message: plural({ games: record.won }, { one: "Won", other: "Won" }),
              comment: "A label under the number.",
            }),
            formatNumber(record.won),
          ],
          [t`Best time`, timeOrDash(record.best_ms)],
          [
            t({
              message: "Median",
              comment: "A label under the median time of the player's wins.",
            }),
            timeOrDash(record.median_ms),
          ],
        ]}
      />
      <TimeChart wins={record.recent_wins} />
      {record.assisted_wins > 0 && (
        <p class="soft small">
          {t`Wins with help, which are not counted above: ${{ count: formatNumber(record.assisted_wins) }}.`}
        </p>
      )}
      {record.offline > 0 && (
        <p class="soft small">
          {plural(
            { games: record.offline },
            {
              one: "With # game played offline, where no time counts.",
              other: "With # games played offline, where no time counts.",
            },
          )}
        </p>
      )}
      <SkillChart games={record.recent_skills} />
    </>
  );
}

function History({ variant, page }: { variant: Variant; page: number }) {
  const query = { variant, page, page_size: PAGE_SIZE };
  const games = useQuery(
    () => unwrap(api.GET("/api/v1/games", { params: { query } })),
    [variant, page],
  );
  return (
    <Await query={games}>
      {({ count, results }) =>
        count === 0 ? (
          <Empty icon="cards" title={t`No games yet`}>
            <p class="soft">{t`Each game you finish is kept here, with a move-by-move review.`}</p>
            <LinkButton kind="primary" href={`/play/${variant}`}>
              {t`Deal a game`}
            </LinkButton>
          </Empty>
        ) : (
          <>
            <h2>{t`History`}</h2>
            <Rows>
              {results.map((game) => (
                <GameRow key={game.id} game={game} />
              ))}
            </Rows>
            <Pager count={count} size={PAGE_SIZE} />
          </>
        )
      }
    </Await>
  );
}

function OwnHonours({ username }: { username: string }) {
  useTitle(`${isolate(username)} · ${t`Profile`}`);
  const profile = useProfile(username).data;
  return (
    <>
      <ProfileBanner username={username} profile={profile}>
        {me.value?.listed && (
          <LinkButton href={profileLink(username)}>
            {t({ message: "Public view", comment: "A button: see your profile as others see it." })}
          </LinkButton>
        )}
        <LinkButton icon="user" href="/account">
          {t`Account`}
        </LinkButton>
      </ProfileBanner>
      {profile && profile.medals.length > 0 && <Medals profile={profile} />}
    </>
  );
}

export default function ProfilePage() {
  const [search, change] = useSearch();
  const statistics = useQuery(() => unwrap(api.GET("/api/v1/statistics")), []);
  const played = statistics.data?.variants.filter((record) => record.played) ?? [];
  const usual = usualAmong(played.map((record) => record.variant)) ?? usualVariant();
  const variant = search.variant && isVariant(search.variant) ? search.variant : usual;
  const username = me.value?.username;
  return (
    <div class="stack">
      {username ? (
        <OwnHonours username={username} />
      ) : (
        <PageHead eyebrow={t`Profile`} title={t`Your games`} />
      )}
      {username === null && (
        <div class="panel spread wrap">
          <p>
            {maySignUp()
              ? t`You are playing as a guest. Sign up, and these games come with you.`
              : t`You are playing as a guest. Log in, and these games come with you.`}
          </p>
          <AuthButtons />
        </div>
      )}
      <VariantChoice
        variants={ALL_VARIANTS}
        value={variant}
        onChange={(chosen) => change({ variant: chosen })}
      />
      <div class="stack columns">
        <section class="panel stack">
          <h2>{fullName(variant)}</h2>
          <Await query={statistics}>
            {({ variants }) =>
              variants.map(
                (record) =>
                  record.variant === variant && <VariantRecord key={variant} record={record} />,
              )
            }
          </Await>
        </section>
        <section class="panel stack">
          <History variant={variant} page={pageNumber(search)} />
        </section>
      </div>
      <PuzzleRecord />
      <RaceHistory />
    </div>
  );
}
