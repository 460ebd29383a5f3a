import { briefName } from "../../rules/variants";
import { me } from "../../session/me";
import { formatNumber } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { canWatch, replayLink } from "../daily/boards";
import { Avatar } from "../people/Avatar";
import { HowFarBar } from "../people/HowFarBar";
import { PlayerName, You } from "../people/PlayerName";
import type { Day, Member } from "./live";
import { Reactions, ReactionsReceived } from "./Reactions";
import { describe, gamesOf, pointsOf } from "./results";
import "./MemberRow.css";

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
            aria-label={`Watch ${username}'s win`}
            title="Watch this win"
          >
            <Icon name="play" />
          </a>
        )}
      </div>
      {game.state !== "disqualified" && <HowFarBar value={game.how_far} />}
    </div>
  );
}

/** A member's day: a line for each board that they began. */
export function MemberRow(props: RowProps) {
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
        {isAbsent && (
          <p class="soft small">{day.date === day.today ? "Not played yet" : "Didn't play"}</p>
        )}
        {day.boards.map((board) => (
          <BoardLine key={board.variant} {...props} board={board} />
        ))}
      </div>
    </li>
  );
}
