import { plural, t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { formatNumber } from "../../ui/format";
import { Figures } from "../../ui/Page";
import { Await } from "../../ui/States";
import { Trend } from "../common/Trend";
import { PuzzleButton } from "./PuzzleLinks";

type Record = Schemas["PuzzleRecord"];

const MISTAKES: { [Kind in Record["mistakes"][number]["mistake"]]: string } = {
  place: t`Covering a card that is still needed`,
  space: t`Filling the only empty pile with the wrong card, or too soon`,
  home: t`Sending a card home too soon`,
  order: t`Making a move that could wait`,
  hidden: t`Not turning up a hidden card`,
  dead_end: t`Leaving no useful move`,
  other: t`Other mistakes`,
};

const MISTAKES_SHOWN = 3;
const SCALE_STEP = 100;

function RatingChart({ history }: Pick<Record, "history">) {
  if (history.length < 2) return null;
  const ratings = history.map(({ rating }) => rating);
  const [first = 0, latest = 0, best] = [ratings[0], ratings.at(-1), Math.max(...ratings)];
  return (
    <Trend
      games={history.map(({ at, rating }) => ({ finished_at: at, value: rating }))}
      bottom={Math.floor(Math.min(...ratings) / SCALE_STEP) * SCALE_STEP}
      top={Math.ceil((best + 1) / SCALE_STEP) * SCALE_STEP}
      best={best}
      format={String}
      summary={t`Your puzzle rating: first ${first}, latest ${latest}, best ${best}.`}
    />
  );
}

function Rating({ rating, answered, solved, history }: Record) {
  if (!answered) return <p class="soft">{t`Answer a puzzle to get a rating.`}</p>;
  return (
    <>
      <Figures
        items={[
          [
            t({ message: "Rating", comment: "A number for strength at puzzles, as in chess." }),
            rating,
          ],
          [
            t({
              message: plural({ puzzles: answered }, { one: "Answered", other: "Answered" }),
              comment: "Labels the number of puzzles answered.",
            }),
            formatNumber(answered),
          ],
          [
            t({
              message: plural({ puzzles: solved }, { one: "Right", other: "Right" }),
              comment: "Labels the number of puzzles answered correctly.",
            }),
            formatNumber(solved),
          ],
        ]}
      />
      <RatingChart history={history} />
    </>
  );
}

function Mistakes({ mistakes }: Pick<Record, "mistakes">) {
  if (!mistakes.length) return null;
  return (
    <>
      <h3>{t`Your most common mistakes`}</h3>
      <dl class="puzzle-mistakes">
        {mistakes.slice(0, MISTAKES_SHOWN).map(({ mistake, count }) => (
          <div key={mistake} class="spread">
            <dt>{MISTAKES[mistake]}</dt>
            <dd class="figures">{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/** The profile's panel. */
export function PuzzleRecord() {
  const query = useQuery(() => unwrap(api.GET("/api/v1/puzzles/record")), []);
  return (
    <section class="panel stack" aria-labelledby="puzzle-record-title">
      <div class="spread wrap">
        <h2 id="puzzle-record-title">{t`Puzzles`}</h2>
        <PuzzleButton />
      </div>
      <Await query={query}>
        {(record) => (
          <>
            <Rating {...record} />
            <Mistakes {...record} />
          </>
        )}
      </Await>
    </section>
  );
}
