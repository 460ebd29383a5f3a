import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ALL_VARIANTS, fullName, isVariant, type Variant } from "../../rules/variants";
import { maySignUp } from "../../session/invitation";
import { me } from "../../session/me";
import { Await } from "../../ui/Await";
import { LinkButton } from "../../ui/Button";
import { formatDuration, formatNumber, isolate, plural } from "../../ui/format";
import { AuthButtons } from "../../ui/Members";
import { PageHead } from "../../ui/PageHead";
import { Empty } from "../../ui/States";
import { useTitle } from "../../ui/useTitle";
import { VariantChoice } from "../common/deals";
import { Figures } from "../common/Figures";
import { GameRow, Pager, pageNumber, Rows, useSearch } from "../common/lists";
import { profileLink } from "../people/PlayerName";
import { RaceHistory } from "../race/RaceHistory";
import { Medals, ProfileBanner, useProfile } from "./Honours";
import { SkillChart } from "./SkillChart";
import { TimeChart } from "./TimeChart";

const PAGE_SIZE = 8;

const timeOrDash = (ms: number | null) => (ms === null ? "–" : formatDuration(ms));

function VariantRecord({ record }: { record: Schemas["Record"] }) {
  return (
    <>
      <Figures
        items={[
          ["Played", formatNumber(record.played)],
          ["Won", formatNumber(record.won)],
          ["Best time", timeOrDash(record.best_ms)],
          ["Median", timeOrDash(record.median_ms)],
        ]}
      />
      <TimeChart wins={record.recent_wins} />
      {record.assisted_wins > 0 && (
        <p class="soft small">Counted apart: {plural(record.assisted_wins, "assisted win")}.</p>
      )}
      {record.offline > 0 && (
        <p class="soft small">
          With {plural(record.offline, "game")} played offline, where no time counts.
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
          <Empty icon="cards" title="No games yet">
            <p class="soft">Each game you finish is kept here, with a move-by-move review.</p>
            <LinkButton kind="primary" href={`/play/${variant}`}>
              Deal a game
            </LinkButton>
          </Empty>
        ) : (
          <>
            <h2>History</h2>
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
  useTitle(`${isolate(username)} · Profile`);
  const profile = useProfile(username).data;
  return (
    <>
      <ProfileBanner username={username} profile={profile}>
        {me.value?.listed && <LinkButton href={profileLink(username)}>Public view</LinkButton>}
        <LinkButton icon="user" href="/account">
          Account
        </LinkButton>
      </ProfileBanner>
      {profile && profile.medals.length > 0 && <Medals profile={profile} />}
    </>
  );
}

export default function ProfilePage() {
  const [search, change] = useSearch();
  const variant = search.variant && isVariant(search.variant) ? search.variant : "kings";
  const statistics = useQuery(() => unwrap(api.GET("/api/v1/statistics")), []);
  const username = me.value?.username;
  return (
    <div class="stack">
      {username ? (
        <OwnHonours username={username} />
      ) : (
        <PageHead eyebrow="Profile" title="Your games" />
      )}
      {username === null && (
        <div class="panel spread wrap">
          <p>{`You are playing as a guest. ${maySignUp() ? "Sign up" : "Log in"}, and these games come with you.`}</p>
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
      <RaceHistory />
    </div>
  );
}
