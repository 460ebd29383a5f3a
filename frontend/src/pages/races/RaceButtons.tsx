/** The controls that start a race. */

import { t } from "@lingui/core/macro";
import { api, unwrap } from "../../api/client";
import { ALL_VARIANTS, VARIANTS } from "../../rules/variants";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/forms";
import { GRADE_OPTIONS, type Grade, VariantChoice } from "../common/deals";
import { firstChoice, makeRace, type RaceChoice, useRaceMaker } from "./races";

export function RaceOffer() {
  const { enter, busy } = useRaceMaker();
  return (
    <section class="panel spread wrap">
      <div>
        <h2>{t`Race your friends`}</h2>
        <p class="soft small">
          {t`Everyone gets the same cards at the same moment.`}{" "}
          <a href="/races">{t`Enter a code, or race alone`}</a>
        </p>
      </div>
      <Button icon="flag" busy={busy} onClick={() => enter(() => makeRace(firstChoice()))}>
        {t`Start a race`}
      </Button>
    </section>
  );
}

export function LeagueRaceButton({ id }: { id: string }) {
  const { enter, busy } = useRaceMaker();
  const open = () =>
    unwrap(
      api.POST("/api/v1/leagues/{id}/race", { params: { path: { id } }, body: firstChoice() }),
    );
  return (
    <Button icon="flag" busy={busy} onClick={() => enter(open)}>
      {t`Race now`}
    </Button>
  );
}

/** Stands at the end of a replay's heading. */
export function BoardWinRaceButton(path: { date: string; variant: string; username: string }) {
  const { enter, busy } = useRaceMaker();
  const open = () =>
    unwrap(
      api.POST("/api/v1/daily/{date}/{variant}/replays/{username}/race", { params: { path } }),
    );
  return (
    <div class="race-it night">
      <Button icon="flag" busy={busy} onClick={() => enter(open)}>
        {t({ message: "Race it", comment: "A short button: race against this replay." })}
      </Button>
    </div>
  );
}

interface Props {
  choice: RaceChoice;
  onChange: (choice: RaceChoice) => void;
}

export function GameChoice({ choice: { variant, grade }, onChange }: Props) {
  return (
    <>
      <VariantChoice
        variants={ALL_VARIANTS}
        value={variant}
        onChange={(chosen) => onChange({ variant: chosen, grade })}
      />
      {VARIANTS[variant].hides_cards && (
        <Choice<Grade | "">
          label={t`Difficulty`}
          options={GRADE_OPTIONS}
          value={grade ?? ""}
          onChange={(chosen) => onChange({ variant, grade: chosen || undefined })}
        />
      )}
    </>
  );
}
