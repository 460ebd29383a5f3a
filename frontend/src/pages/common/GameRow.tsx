import type { Schemas } from "../../api/client";
import { shortName } from "../../rules/variants";
import { formatDuration, plural } from "../../ui/format";
import { dayDate, localDay } from "./dates";
import { Row } from "./Rows";

type Game = Schemas["GameSummary"];

function Outcome({ game }: { game: Game }) {
  if (game.status === "playing") return <span class="badge gold">Continue</span>;
  if (game.status === "resigned") return <span class="badge">Resigned</span>;
  return (
    <span class={game.assisted ? "badge figures" : "badge good figures"}>
      {game.assisted ? "Assisted" : "Won"} {formatDuration(game.elapsed_ms)}
    </span>
  );
}

/** Leads back to a game in play, and to the review of one that is over. */
export function GameRow({ game }: { game: Game }) {
  const when = game.daily ? `Daily, ${dayDate(game.daily.date)}` : localDay(game.started_at);
  const skill = game.skill === null ? "" : ` · Skill ${game.skill}`;
  return (
    <Row
      href={game.status === "playing" ? `/game/${game.id}` : `/game/${game.id}/review`}
      title={when}
      note={`${shortName(game.variant)} · ${plural(game.moves, "move")}${game.offline ? " · Played offline" : ""}${skill}`}
    >
      <Outcome game={game} />
    </Row>
  );
}
