import { plural, t } from "@lingui/core/macro";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ApiError, isTemporary } from "../../api/client";
import type { Odds } from "../../game/server";
import { FOUNDATION, formatMove, legalMoves } from "../../rules/moves";
import type { Position } from "../../rules/position";
import { VARIANTS } from "../../rules/variants";
import type { Tags } from "../../table/Cards";
import { formatPercent } from "../../ui/format";
import type { Controls } from "./controls";

/** In points of the odds. */
const COSTLY = 5;
const RUINOUS = 15;

/** The points that each card's move costs. A card whose places differ shows each, from the left. */
export function oddsTags(
  position: Position,
  { share, moves, best }: Pick<Odds, "share" | "moves" | "best">,
): Tags {
  if (!share) return {};
  // By suit, the odds of any deal are a few percent. So only the winnable arrangements count.
  const whole = VARIANTS[position.variant].by_suit ? share : 1;
  const costs = legalMoves(position).map((move) => ({
    ...move,
    cost: Math.round((100 * (share - (moves[formatMove(move)] ?? share))) / whole),
    isBest: formatMove(move) === best,
  }));
  const tags: Tags = {};
  for (const { card } of costs) {
    const own = costs.filter((each) => each.card === card);
    const figures = [...new Set(own.map(({ cost }) => cost))];
    const least = Math.min(...figures);
    const look = least >= RUINOUS ? "ruinous" : least >= COSTLY ? "costly" : "safe";
    const readings = own.flatMap(({ target, cost, isBest }) => [
      target === FOUNDATION
        ? plural(cost, {
            one: "The move to its foundation costs # point.",
            other: "The move to its foundation costs # points.",
          })
        : plural(cost, {
            one: `The move to pile ${{ pile: target + 1 }} costs # point.`,
            other: `The move to pile ${{ pile: target + 1 }} costs # points.`,
          }),
      ...(isBest ? [t`It is the best move.`] : []),
    ]);
    tags[card] = {
      text: figures.map((cost) => (cost ? `−${cost}` : "±0")).join("/"),
      tone: own.some(({ isBest }) => isBest) ? "best" : look,
      reading: readings.join(" "),
    };
  }
  return tags;
}

/** A quick run of moves or undos asks once, not once each. */
const DELAY_MS = 60;
const POLL_MS = 120;
const RETRY_MS = 5000;

function headline({ share, exact }: Odds, isLost: boolean): string {
  if (share === null) return t`The coach cannot calculate the chance here`;
  // A sample cannot show that a game is sure to be won or lost.
  const rounded = Math.round(100 * share);
  const figure =
    exact || rounded % 100 ? formatPercent(rounded) : rounded ? t`Over 98%` : t`Under 2%`;
  if (isLost && share)
    return t({
      message: `${figure} from the cards you see, but the hidden cards allow no win`,
      comment: "figure is the chance of a win: 42%, Over 98% or Under 2%.",
    });
  return t({
    message: `${figure} chance that it can still be won`,
    comment: "It is the game. figure is 42%, Over 98% or Under 2%.",
  });
}

/** It gives no odds, which are low even for a deal that was chosen because it can be won. */
function comparedHeadline({ share, exact }: Odds, isLost: boolean): string {
  if (isLost || (exact && share === 0)) return t`This game cannot be won from here`;
  return share
    ? t`Each number is the risk of that move, in percent`
    : t`The coach cannot compare the moves here`;
}

/** Tags each playable card with what it does to the odds. Play goes on while they are fetched. */
export function LiveOdds({ controls: { session, help, tags } }: { controls: Controls }) {
  const version = session.version.value;
  const isSaved = session.isSaved.value;
  const [answer, setAnswer] = useState<{ version: number; odds: Odds | null }>();
  const odds = answer?.version === version ? answer.odds : undefined;

  useEffect(() => {
    if (!isSaved) return void session.flush();
    const game = session.game.peek();
    let isWanted = true;
    let timer = setTimeout(ask, DELAY_MS);
    async function ask(): Promise<void> {
      try {
        const found = await session.server.fetchOdds(game);
        help.hasHelped.value = true;
        if (!isWanted) return;
        if (found) setAnswer({ version, odds: found });
        else timer = setTimeout(ask, POLL_MS);
      } catch (error) {
        if (!isWanted) return;
        setAnswer({ version, odds: null });
        const status = error instanceof ApiError ? error.status : 0;
        if (status === 409) session.catchUp();
        else if (status === 429 || isTemporary(error)) timer = setTimeout(ask, RETRY_MS);
      }
    }
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [version, isSaved]);

  useLayoutEffect(() => {
    if (odds) tags.value = oddsTags(session.play.peek().position, odds);
    return () => {
      tags.value = undefined;
    };
  }, [odds]);

  const describe = VARIANTS[session.game.value.variant].by_suit ? comparedHeadline : headline;
  const hasFailed = odds === null || (!odds && session.problem.value);
  const text = odds
    ? describe(odds, help.isKnownLost.value)
    : hasFailed
      ? t`The coach is not available now`
      : t`Calculating the chance…`;
  return (
    <p key={text} class="live-odds night">
      {text}
    </p>
  );
}
