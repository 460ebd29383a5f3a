import { useEffect } from "preact/hooks";
import { playSound } from "../../table/effects";
import { announce } from "../../table/speech";
import { RaceScreen } from "./RaceScreen";
import { ownPart, type Race } from "./races";
import { useSecondsUntil } from "./serverClock";
import { gameName, listOf } from "./wording";
import "./Countdown.css";

export function Countdown({ race }: { race: Race }) {
  const seconds = Math.max(0, useSecondsUntil(race.starts_at));
  useEffect(() => announce(`The race starts in ${seconds} seconds.`), []);
  useEffect(() => {
    if (seconds > 0 && seconds <= 3) playSound("home");
  }, [seconds]);
  const rivals = listOf(race.players.filter(({ mine }) => !mine).map(({ name }) => name));
  const isIn = ownPart(race)?.status === "racing";
  return (
    <RaceScreen title="Get ready" note={gameName(race)}>
      <div class="race-alone race-countdown">
        <p role="timer" translate={false}>
          <span key={seconds}>{seconds || "Go"}</span>
        </p>
        <p>{isIn ? `You against ${rivals}` : "This race is just starting. You are in the next."}</p>
      </div>
    </RaceScreen>
  );
}
