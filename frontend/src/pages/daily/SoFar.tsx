import { useQuery } from "../../api/useQuery";
import { Await } from "../../ui/Await";
import { type BoardName, fetchBoard } from "./boards";
import { Outcome } from "./Outcome";
import { PaceChoice } from "./Pace";
import { ShareButton } from "./ShareButton";

/** For the menu of a daily game in play. */
export function SoFar({ name }: { name: BoardName }) {
  return (
    <Await query={useQuery(() => fetchBoard(name), [])}>
      {(board) => (
        <>
          {board.me && <Outcome entry={board.me} />}
          <ShareButton kind="primary" board={board} entry={board.me} />
          <PaceChoice board={board} />
        </>
      )}
    </Await>
  );
}
