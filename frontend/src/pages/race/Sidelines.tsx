import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { refresh } from "../../api/freshness";
import { useQuery } from "../../api/useQuery";
import { parsePosition } from "../../rules/position";
import { Table } from "../../table/Table";
import { isolate } from "../../ui/format";
import { Loading } from "../../ui/States";
import { Heading } from "../play/Screen";
import { LeaveButton } from "./LeaveButton";
import { Racers } from "./Racers";
import { RaceScreen } from "./RaceScreen";
import { inOrder, ownPart, type Race, type Racer } from "./races";
import { TimeLeft } from "./Strip";
import { gameName, outcome } from "./wording";
import "./Sidelines.css";

const TOPIC = "watched table";

/** Cards are in no event, since everyone gets the same ones. So each move is asked for. */
function TheirTable({ race, racer }: { race: Race; racer: Racer }) {
  const params = { path: { code: race.code, player: racer.id } };
  const { data } = useQuery(
    () => unwrap(api.GET("/api/v1/races/{code}/players/{player}/table", { params })),
    [],
    { topics: [TOPIC] },
  );
  const isBehind = data !== undefined && data.version < racer.version;
  useEffect(() => {
    if (isBehind) refresh(TOPIC);
  }, [isBehind, data, racer.version]);
  const position = useMemo(
    () => data && parsePosition(race.variant, data.position, data.foundations),
    [data?.position],
  );
  return position ? <Table position={position} silent /> : <Loading />;
}

function Watching({ race, rivals }: { race: Race; rivals: Racer[] }) {
  const racing = inOrder(rivals).filter(({ status }) => status === "racing");
  const [chosen, choose] = useState(racing[0]?.id);
  const watched = racing.find(({ id }) => id === chosen) ?? racing[0];
  const pressed = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    choose(watched?.id);
    pressed.current?.scrollIntoView({ inline: "nearest" });
  }, [watched?.id]);
  return (
    <main class="screen race-screen felt">
      <Heading title={`Watching ${isolate(watched?.name ?? "")}`}>
        <p>
          <TimeLeft race={race} />
        </p>
      </Heading>
      {watched && <TheirTable key={watched.id} race={race} racer={watched} />}
      <div class="race-rivals night">
        {rivals.map((racer) => (
          <button
            key={racer.id}
            ref={racer === watched ? pressed : undefined}
            type="button"
            class="race-bar"
            aria-pressed={racer === watched}
            disabled={racer.status !== "racing"}
            data-status={racer.status}
            style={{ "--far": racer.how_far / 100 }}
            onClick={() => choose(racer.id)}
          >
            <bdi>{racer.name}</bdi> <b>{outcome(racer)}</b>
          </button>
        ))}
      </div>
    </main>
  );
}

/** A race that is on, for someone who has won it, is out of it, or came late. */
export function Sidelines({ race }: { race: Race }) {
  const status = ownPart(race)?.status;
  const rivals = race.players.filter(({ mine, kind }) => !mine && kind === "person");
  if (status === "won" && rivals.some((racer) => racer.status === "racing")) {
    return <Watching race={race} rivals={rivals} />;
  }
  const words =
    status === "forfeited" ? "You forfeited this race." : "This race began without you.";
  return (
    <RaceScreen
      title="The race is on"
      note={gameName(race)}
      footer={<LeaveButton code={race.code} />}
    >
      <section class="panel stack race-alone">
        <p>
          {words} Stay here, and you are in the next. <TimeLeft race={race} />
        </p>
        <Racers race={race} />
      </section>
    </RaceScreen>
  );
}
