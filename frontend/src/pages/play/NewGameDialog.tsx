import { useState } from "preact/hooks";
import type { Game } from "../../game/server";
import { ALL_VARIANTS, VARIANTS, type Variant } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/States";
import { Switch } from "../../ui/Switch";
import { FAIR_MEANING, FAIR_NAME } from "../common/FairMark";
import { GRADE_OPTIONS, type Grade } from "../common/GradeBadge";
import { VariantChoice } from "../common/variants";
import { chosenFair, chosenGrade, shuffleOf, useDealer, wantedGrade, wantsFair } from "./dealing";
import "./NewGameDialog.css";

interface Props {
  variant?: Variant;
  /** The unfinished game that a new one would leave. */
  leaving?: Game;
  onClose: () => void;
}

export function NewGameDialog({ variant: first = "kings", leaving, onClose }: Props) {
  const { winnable } = preferences.value;
  const [variant, setVariant] = useState(first);
  const { deal, busy } = useDealer();
  const code = leaving?.deal;
  return (
    <Dialog title="New game" onClose={onClose}>
      <VariantChoice variants={ALL_VARIANTS} value={variant} onChange={setVariant} />
      <p key={variant} class="soft small">
        {VARIANTS[variant].summary}
      </p>
      <Switch
        label="Winnable"
        hint={
          winnable
            ? "The deal is proved winnable."
            : "A plain shuffle, which may be lost from the start."
        }
        checked={winnable}
        onChange={(on) => setPreference("winnable", on)}
      />
      {winnable && VARIANTS[variant].hides_cards && (
        <>
          <Switch
            label={FAIR_NAME}
            hint={FAIR_MEANING}
            checked={wantsFair()}
            onChange={(on) => chosenFair.update(() => on)}
          />
          <Choice<Grade | "">
            label="Grade"
            options={GRADE_OPTIONS}
            value={wantedGrade()}
            onChange={(grade) => chosenGrade.update(() => grade)}
          />
        </>
      )}
      {leaving && (
        <Notice>
          This game is kept under Unfinished on the home page.
          {leaving.timed && !leaving.paused && " Its clock keeps running."}
        </Notice>
      )}
      <div class="actions deal-actions">
        {leaving && code && (
          <Button busy={busy} onClick={() => deal({ variant: leaving.variant, deal: code })}>
            Same deal again
          </Button>
        )}
        <Button kind="primary" icon="shuffle" busy={busy} onClick={() => deal(shuffleOf(variant))}>
          Deal
        </Button>
      </div>
    </Dialog>
  );
}
