import { plural, t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { refresh } from "../../api/refresh";
import { disc, star, suitPath } from "../../cards/shapes";
import { briefName, shortName } from "../../rules/variants";
import { me } from "../../session/me";
import { LinkButton } from "../../ui/Button";
import { formatNumber, formatPercent, isolate } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/States";
import { attempt } from "../../ui/Toasts";
import { boardLink, canWatch, replayLink } from "../common/boards";
import { addDays, longDate } from "../common/dates";
import { Stepper, useSearch } from "../common/lists";
import { Avatar, HowFarBar, listNames, PlayerName, You } from "../common/players";
import {
  changesTo,
  type Day,
  describe,
  gamesOf,
  inOrder,
  type League,
  type Member,
  playedIn,
  pointsOf,
  turnout,
} from "./leagues";
import { ShareResults } from "./ShareResults";
import { useShortList } from "./useShortList";

type Given = Schemas["ReactionCount"];
type Kind = Given["kind"];

/** Drawn here, on a grid of 24, since not every device has a font for emoji. */
const KINDS: Record<Kind, { name: string; outline: string }> = {
  star: {
    name: t({ message: "Well played", comment: "A reaction to another member's game." }),
    outline: star(10, [11, 5], 1),
  },
  fire: {
    name: t({ message: "Excellent", comment: "A reaction to another member's game." }),
    outline: "M0-11C1-6 8-4 8 3a8 8 0 0 1-16 0q0-3 2.5-6Q-5-.5-3 0-3.5-6 0-11Z",
  },
  wow: {
    name: t({ message: "Wow", comment: "A reaction to another member's game." }),
    outline: disc(0, 0, 10) + disc(-3.6, -3, 1.6) + disc(3.6, -3, 1.6) + disc(0, 4, 2.8),
  },
  heart: {
    name: t({ message: "Love it", comment: "A reaction to another member's game." }),
    outline: suitPath("H"),
  },
  clover: {
    name: t({ message: "Good luck", comment: "A reaction to another member's game." }),
    outline: suitPath("C"),
  },
};
const ALL_KINDS = Object.keys(KINDS) as Kind[];
const NAMES_SHOWN = 3;
const PLAYERS_SHOWN = 6;
const ROUTE = "/api/v1/leagues/{id}/days/{date}/{variant}/reactions/{username}";

function Picture({ kind }: { kind: Kind }) {
  return (
    <svg
      class={`reaction-${kind}`}
      viewBox="-12 -12 24 24"
      role="img"
      aria-label={KINDS[kind].name}
    >
      <path d={KINDS[kind].outline} />
    </svg>
  );
}

function ReactionsReceived({ given }: { given: Given[] }) {
  return (
    <>
      {given.map(({ kind, count, givers }) => (
        <span key={kind} class="reaction">
          <Picture kind={kind} />
          <bdi>{listNames(givers.slice(0, NAMES_SHOWN), count - NAMES_SHOWN)}</bdi>
        </span>
      ))}
    </>
  );
}

interface ReactionsProps {
  given: Given[];
  game: { id: string; date: string; variant: string; username: string };
}

/** The reactions to another member's game. Pressing the player's own takes it back. */
function Reactions({ given, game }: ReactionsProps) {
  const [choosing, setChoosing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const givenAs = (kind: Kind) => given.find((one) => one.kind === kind);
  async function toggle(kind: Kind) {
    const params = { path: game };
    setChoosing(false);
    // The pressed button may be about to go.
    opener.current?.focus();
    await unwrap(
      givenAs(kind)?.mine
        ? api.DELETE(ROUTE, { params })
        : api.PUT(ROUTE, { params, body: { kind } }),
    );
    refresh(changesTo(game.id));
  }
  return (
    <>
      <button
        ref={opener}
        type="button"
        class="reaction opener"
        aria-label={t`React to ${{ name: game.username }}'s game`}
        aria-expanded={choosing}
        onClick={() => setChoosing(!choosing)}
      >
        <Icon name={choosing ? "close" : "smile"} />
      </button>
      {ALL_KINDS.filter((kind) => choosing || givenAs(kind)).map((kind) => (
        <button
          key={kind}
          type="button"
          class="reaction"
          title={KINDS[kind].name}
          aria-pressed={givenAs(kind)?.mine ?? false}
          onClick={() => attempt(() => toggle(kind))}
        >
          <Picture kind={kind} />
          {givenAs(kind)?.count}
        </button>
      ))}
    </>
  );
}

interface RowProps {
  id: string;
  day: Day;
  member: Member;
}

function BoardLine({ id, day, member, board }: RowProps & { board: Day["boards"][number] }) {
  const { username } = member;
  const { date, variant } = board;
  const game = member.boards[variant];
  if (!game || game.state === "absent") return null;
  const own = day.members.find((one) => one.username === me.value?.username);
  const isListed = game.state === "ranked" || game.state === "assisted";
  const mayWatch = isListed && canWatch(board, own?.boards[variant]);
  const [state, figures] = describe(game, board.closed);
  return (
    <div class="member-game">
      <p class="small figures">
        {day.boards.length > 1 && <span class="soft">{briefName(variant)} · </span>}
        <strong>{state}</strong> <span class="soft">{figures}</span>
      </p>
      <div class="member-acts">
        {member === own ? (
          <ReactionsReceived given={game.reactions} />
        ) : (
          <Reactions given={game.reactions} game={{ id, date, variant, username }} />
        )}
        {mayWatch && member !== own && (
          <a
            class="reaction opener"
            href={replayLink(board, username)}
            aria-label={t`Watch ${{ name: username }}'s win`}
            title={t`Watch ${{ name: isolate(username) }}'s win`}
          >
            <Icon name="play" />
          </a>
        )}
      </div>
      {game.state !== "disqualified" && <HowFarBar value={game.how_far} />}
    </div>
  );
}

function whyAbsent({ day_begun, day_over }: Member): string {
  if (!day_begun) return t`This day has not begun in their time zone`;
  return day_over
    ? t({ message: "Did not play that day", comment: "Under a member's name." })
    : t`Not played yet`;
}

/** A member's day: a line for each board that they began. */
function MemberRow(props: RowProps) {
  const { day, member } = props;
  const { username, has_profile } = member;
  const points = pointsOf(member);
  const isAbsent = gamesOf(member).length === 0;
  return (
    <li class={isAbsent ? "member absent" : "member"}>
      <Avatar name={username} />
      <div>
        <div class="member-head">
          <PlayerName name={username} hasProfile={has_profile} />
          <You name={username} />
          {points > 0 && <b class="figures">+{formatNumber(points)}</b>}
        </div>
        {isAbsent && <p class="soft small">{whyAbsent(member)}</p>}
        {day.boards.map((board) => (
          <BoardLine key={board.variant} {...props} board={board} />
        ))}
      </div>
    </li>
  );
}

/** Leads to the first of today's boards that the player has yet to win, if one earns points. */
function PlayButton({ day }: { day: Day }) {
  const own = day.members.find(({ username }) => username === me.value?.username);
  const stateOn = (variant: string) => own?.boards[variant]?.state;
  const board = day.boards.find(
    ({ variant, counts }) => counts && ["absent", "playing"].includes(stateOn(variant) ?? ""),
  );
  if (!board?.is_today) return null;
  const game = shortName(board.variant);
  const hasWon = own && gamesOf(own).some(({ won }) => won);
  return (
    <LinkButton kind={hasWon ? "plain" : "primary"} icon="play" href={boardLink(board)}>
      {stateOn(board.variant) === "playing" ? t`Continue ${game}` : t`Play ${game}`}
    </LinkButton>
  );
}

interface Props {
  league: League;
  day: Day;
  isStale: boolean;
}

/** Who is in the middle of one of the day's boards, furthest first. */
export function PlayingNow({ day, isStale }: Props) {
  const playing = day.members
    .flatMap((member) => {
      const game = gamesOf(member).find((one) => one.playing_now);
      return game ? [{ username: member.username, howFar: game.how_far }] : [];
    })
    .sort((a, b) => b.howFar - a.howFar);
  const [played, members] = [playedIn(day), formatNumber(day.members.length)];
  return (
    <section class="panel stack playing-now" aria-label={t`Playing now`}>
      <div class="spread wrap">
        <h2 class="eyebrow">{t`Playing now: ${{ count: formatNumber(playing.length) }}`}</h2>
        <p class="soft small">
          {isStale
            ? t({
                message: "Not updating",
                comment: "The live results are old: there is no connection.",
              })
            : plural(played, {
                one: `# of ${members} played today`,
                other: `# of ${members} played today`,
              })}
        </p>
      </div>
      {playing.length > 0 && (
        <ul>
          {playing.slice(0, PLAYERS_SHOWN).map(({ username, howFar }) => (
            <li key={username} class="small">
              <PlayerName name={username} hasProfile={false} />
              <span class="soft figures">{formatPercent(howFar)}</span>
              <HowFarBar value={howFar} />
            </li>
          ))}
        </ul>
      )}
      <PlayButton day={day} />
    </section>
  );
}

export function DayPanel({ league, day, isStale }: Props) {
  const { id } = league;
  const [, change] = useSearch();
  const { date, today, boards, members } = day;
  const { shown, search, more } = useShortList(inOrder(day));
  const hasEarlier = boards.length > 0 || league.members.some((one) => one.joined_at < date);
  const go = (to: string) => () => change({ view: "day", day: to === today ? undefined : to });
  return (
    <section class="panel stack" aria-label={t`The day's games`}>
      <div class="spread">
        <div>
          <p class="eyebrow">
            {date === today && `${t`Today`} · `}
            {boards.length
              ? turnout(day)
              : t({ message: "No board", comment: "That day has no daily board." })}
            {isStale && ` · ${t`Not updating`}`}
          </p>
          <h2>{longDate(date)}</h2>
        </div>
        <Stepper
          unit="day"
          onPrevious={hasEarlier ? go(addDays(date, -1)) : undefined}
          onNext={date < today ? go(addDays(date, 1)) : undefined}
        />
      </div>
      {boards.length > 0 && (
        <>
          {boards
            .filter(({ voided }) => voided)
            .map(({ variant }) => (
              <Notice key={variant}>
                {t`The ${{ game: shortName(variant) }} board was cancelled, so it earns no points.`}
              </Notice>
            ))}
          <PlayButton day={day} />
          {search}
          <ul class="members">
            {shown.map((member) => (
              <MemberRow key={member.username} id={id} day={day} member={member} />
            ))}
          </ul>
          {more}
          <p class="row small">
            {boards.map((board) => (
              <a key={board.variant} href={`${boardLink(board, "leaderboard")}?league=${id}`}>
                {t`${{ game: briefName(board.variant) }} leaderboard`}
              </a>
            ))}
          </p>
          {members.some(pointsOf) && <ShareResults league={league} of={{ day: date }} />}
        </>
      )}
    </section>
  );
}
