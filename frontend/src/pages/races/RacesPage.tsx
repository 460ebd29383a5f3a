import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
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
  { value: "relaxed", label: t({ message: "Relaxed", context: "the computer's speed" }) },
  { value: "steady", label: t({ message: "Steady", context: "the computer's speed" }) },
  { value: "quick", label: t({ message: "Quick", context: "the computer's speed" }) },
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
      <h2>{t`Race your friends`}</h2>
      <p class="soft">
        {t`Two to ten players get the same deal at the same moment. Nobody needs an account.`}
      </p>
      <Button
        kind="primary"
        icon="flag"
        large
        busy={busy}
        onClick={() => enter(() => makeRace(firstChoice()))}
      >
        {t`Start a race`}
      </Button>
      <Form action={t`Join`} kind="plain" onSubmit={join}>
        {() => <Field label={t`Or join by code`} name="code" autocomplete="off" maxLength={200} />}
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
      <h2>{t`Race a recording`}</h2>
      {wins.length > 0 && (
        <Rows>
          {wins.map(({ id, variant, elapsed_ms, started_at }) => (
            <Row
              key={id}
              title={t`Your win in ${{ time: formatDuration(elapsed_ms) }}`}
              note={`${shortName(variant)} · ${dayOf(started_at)}`}
            >
              <Button
                busy={busy}
                aria-label={t({
                  message: `Race your win in ${{ time: formatDuration(elapsed_ms) }}`,
                  comment: "Race against a recording of the win that took this time.",
                })}
                onClick={() => enter(() => makeRace({ variant, recording: id }))}
              >
                {t({ message: "Race", context: "verb" })}
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      <p class="soft small">
        <Trans>
          Your wins can be raced again, on the same deal and at the same speed. To race someone
          else's, open their replay on a past board in the <a href="/calendar">calendar</a>.
        </Trans>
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
      <h2>{t`Race the computer`}</h2>
      <p class="soft">
        {t`The computer does not see the hidden cards, and it never uses Undo.`}{" "}
        {plural(
          { seconds: SECONDS_A_MOVE[pace] },
          {
            one: "It moves every # second, and sends cards home sooner.",
            other: "It moves every # seconds, and sends cards home sooner.",
          },
        )}
      </p>
      <GameChoice choice={choice} onChange={setChoice} />
      <Choice<Pace>
        label={t({ message: "Its speed", comment: "The computer's speed." })}
        options={PACES}
        value={pace}
        onChange={setPace}
      />
      <Button
        icon="play"
        large
        busy={busy}
        onClick={() => enter(() => makeRace({ ...choice, pace }))}
      >
        {t({ message: "Race it now", comment: "A button: race against the computer." })}
      </Button>
    </section>
  );
}

export default function RacesPage() {
  const { win } = useLocation().query;
  return (
    <div class="stack">
      <PageHead title={t`Races`} />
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
