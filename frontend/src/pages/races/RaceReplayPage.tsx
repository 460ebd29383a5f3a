import { t } from "@lingui/core/macro";
import { api, isTemporary, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ReplayViewer } from "../../table/Replay";
import { isolate } from "../../ui/format";
import { useTitle } from "../../ui/Page";
import { Heading, Waiting } from "../play/Screen";
import { Refused } from "./RaceScreen";
import { fetchResult, gameName, outcome, raceLink } from "./races";

async function fetchReplay(code: string, number: number, player: number) {
  const params = { path: { code, number, player } };
  const [race, { frames }] = await Promise.all([
    fetchResult(code, number),
    unwrap(api.GET("/api/v1/races/{code}/results/{number}/{player}", { params })),
  ]);
  return { race, frames, racer: race.players.find(({ id }) => id === player) };
}

export default function RaceReplayPage(path: { code: string; number: string; player: string }) {
  const [code, number, player] = [path.code, Number(path.number), Number(path.player)];
  const { data, error, reload } = useQuery(() => fetchReplay(code, number, player), [], {
    once: true,
  });
  const title = data?.racer
    ? t`${{ name: isolate(data.racer.name) }}'s race`
    : t({ message: "Replay", comment: "A noun: the recording of a game." });
  useTitle(title);
  if (error && !isTemporary(error)) return <Refused title={t`Nothing to watch`} error={error} />;
  if (!data?.racer)
    return <Waiting title={title} doing={t`Loading`} error={error} onRetry={reload} />;
  return (
    <main class="screen felt">
      <Heading title={title} back={{ href: raceLink(code, number), label: t`Back to the results` }}>
        <p>{`${gameName(data.race)} · ${outcome(data.racer)}`}</p>
      </Heading>
      <ReplayViewer variant={data.race.variant} frames={data.frames} autoplay />
    </main>
  );
}
