import { useEffect, useState } from "preact/hooks";
import { connection } from "../../api/connection";
import { onRefresh } from "../../api/freshness";
import { allSavedGames } from "../../game/queue";
import { allRecords, dropRecord, isOwn, isUploaded, readRecord } from "../../offline/storage";
import { shortName } from "../../rules/variants";
import { Button } from "../../ui/Button";
import { plural } from "../../ui/format";
import { GameRow, Row, Rows } from "../common/lists";

const UNFINISHED_SHOWN = 3;

/** What the site cannot list: games that it refused and, while `alone`, those on this device. */
export function DeviceGames({ alone }: { alone: boolean }) {
  const [, setChanges] = useState(0);
  const redraw = () => setChanges((count) => count + 1);
  useEffect(() => onRefresh(redraw), []);

  const records = allRecords().filter(isOwn);
  const refused = records.filter(({ refusal }) => refusal);
  const dealtOnline = allSavedGames().filter(({ game }) => !game.offline && !readRecord(game.id));
  const unfinished = [...records.filter(({ refusal }) => !refusal), ...dealtOnline]
    .map(({ game }) => game)
    .filter(({ status }) => alone && status === "playing")
    .sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at))
    .slice(0, UNFINISHED_SHOWN);
  const waiting = records.filter((record) => !isUploaded(record) && !record.refusal).length;
  const isWaiting = waiting > 0 && connection.value !== "fine";
  if (!refused.length && !unfinished.length && !isWaiting) return null;

  const discard = (id: string) => {
    dropRecord(id);
    redraw();
  };
  return (
    <section class="panel">
      <h2 class="eyebrow">On this device</h2>
      <Rows>
        {unfinished.map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
        {refused.map(({ game, refusal }) => (
          <Row key={game.id} title={`${shortName(game.variant)}, not filed`} note={refusal}>
            <Button onClick={() => discard(game.id)}>Discard</Button>
          </Row>
        ))}
      </Rows>
      {isWaiting && (
        <p class="soft small">
          {plural(waiting, "game")} will join your history when the site can be reached.
        </p>
      )}
    </section>
  );
}
