import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { Button } from "../../ui/Button";
import { formatDuration } from "../../ui/format";
import { Choice, Field, Form } from "../../ui/forms";
import { PageHead } from "../../ui/Page";
import { Row, Rows } from "../common/lists";
import { GameChoice } from "./RaceButtons";
import { dayOf, RaceHistory } from "./RaceHistory";
import { codeIn, firstChoice, makeRace, postRaceAction, raceLink, useRaceMaker } from "./races";

type Pace = NonNullable<Schemas["NewRaceRequest"]["pace"]>;

const SECONDS_A_MOVE: Record<Pace, number> = { relaxed: 7, steady: 4, quick: 2 };
const PACES = [
  { value: "relaxed", label: "Relaxed" },
  { value: "steady", label: "Steady" },
  { value: "quick", label: "Quick" },
] as const;
const WINS_OFFERED = 3;

function Friends() {
  const { route } = useLocation();
  const { enter, busy } = useRaceMaker();
  const join = async ({ code = "" }) => {
    route(raceLink((await postRaceAction(codeIn(code), "join")).code));
  };
  return (
    <section class="panel stack">
      <h2>Race your friends</h2>
      <p class="soft">
        Two to ten players get the same deal at the same moment. Nobody needs an account.
      </p>
      <Button
        kind="primary"
        icon="flag"
        large
        busy={busy}
        onClick={() => enter(() => makeRace(firstChoice()))}
      >
        Start a race
      </Button>
      <Form action="Join" kind="plain" onSubmit={join}>
        {() => <Field label="Or join by code" name="code" autocomplete="off" maxLength={200} />}
      </Form>
    </section>
  );
}

/** The win that a link names, or else the latest. One whose deal is secret cannot be raced. */
async function fetchWins(id?: string): Promise<Omit<Schemas["GameSummary"], "no_time">[]> {
  const query = { status: "won", page_size: 20 } as const;
  const games = id
    ? [await unwrap(api.GET("/api/v1/games/{id}", { params: { path: { id } } }))]
    : (await unwrap(api.GET("/api/v1/games", { params: { query } }))).results;
  return games.filter(({ deal, status }) => deal && status === "won").slice(0, WINS_OFFERED);
}

function OwnWins({ id }: { id?: string }) {
  const { enter, busy } = useRaceMaker();
  const { data: wins = [] } = useQuery(() => fetchWins(id), [id]);
  return (
    <section class="panel stack">
      <h2>Race a recording</h2>
      {wins.length > 0 && (
        <Rows>
          {wins.map(({ id, variant, elapsed_ms, started_at }) => (
            <Row
              key={id}
              title={`Your win in ${formatDuration(elapsed_ms)}`}
              note={`${shortName(variant)} · ${dayOf(started_at)}`}
            >
              <Button
                busy={busy}
                aria-label={`Race your win in ${formatDuration(elapsed_ms)}`}
                onClick={() => enter(() => makeRace({ variant, recording: id }))}
              >
                Race
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      <p class="soft small">
        Your wins can be raced again, on the same deal and at the same speed. To race someone
        else's, open their replay on a past board in the <a href="/calendar">calendar</a>.
      </p>
    </section>
  );
}

function CarefulPlayer() {
  const { enter, busy } = useRaceMaker();
  const [choice, setChoice] = useState(firstChoice());
  const [pace, setPace] = useState<Pace>("steady");
  return (
    <section class="panel stack">
      <h2>Race the computer</h2>
      <p class="soft">
        {`The computer does not see the hidden cards, and it never uses Undo. It moves every ${SECONDS_A_MOVE[pace]} seconds, and sends cards home sooner.`}
      </p>
      <GameChoice choice={choice} onChange={setChoice} />
      <Choice<Pace> label="Its speed" options={PACES} value={pace} onChange={setPace} />
      <Button
        icon="play"
        large
        busy={busy}
        onClick={() => enter(() => makeRace({ ...choice, pace }))}
      >
        Race it now
      </Button>
    </section>
  );
}

export default function RacesPage() {
  const { win } = useLocation().query;
  return (
    <div class="stack">
      <PageHead title="Races" />
      <div class="stack columns">
        <div class="stack">
          {win && <OwnWins id={win} />}
          <Friends />
          <CarefulPlayer />
        </div>
        <div class="stack">
          <RaceHistory />
          {!win && <OwnWins />}
        </div>
      </div>
    </div>
  );
}
