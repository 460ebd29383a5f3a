import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { ApiError, FormError, type Schemas, type Values } from "../../api/client";
import { ALL_VARIANTS, briefName, isVariant } from "../../rules/variants";
import { useDraft } from "../../ui/drafts";
import { Choice, Field, Form } from "../../ui/forms";
import { useToday } from "../common/boards";
import { type League, SCORINGS } from "./leagues";

type Scoring = League["scoring"];

const OPTIONS = (["friendly", "time", "moves"] as const).map((value) => ({
  value,
  label: SCORINGS[value].name,
}));

/** What `ScoringFields` put in its form, as the API takes it. */
function scoringFrom({ scoring, variant = "" }: Values) {
  return { scoring: scoring as Scoring, variant: isVariant(variant) ? variant : null };
}

/** A new league starts friendly, where everyone who plays scores. */
function ScoringFields({ league, kept }: { league?: League; kept?: Values }) {
  const start = kept ? scoringFrom(kept) : league;
  const [scoring, setScoring] = useState<Scoring>(start?.scoring ?? "friendly");
  const [variant, setVariant] = useState<string>(start?.variant ?? "");
  const offered = useToday().data?.boards.map((board) => board.variant) ?? [];
  // A variant that has lost its daily board stays for as long as the league has it chosen.
  const variants = ALL_VARIANTS.filter((one) => offered.includes(one) || one === league?.variant);
  const games = variants.map((value) => ({ value, label: briefName(value) }));
  return (
    <>
      <Choice
        label={t({ message: "Scoring", comment: "How a league gives points." })}
        name="scoring"
        options={OPTIONS}
        value={scoring}
        onChange={setScoring}
      />
      <p class="soft small">{SCORINGS[scoring].rule}</p>
      {league && (games.length > 1 || league.variant) && (
        <Choice
          label={t`Boards that count`}
          name="variant"
          options={[{ value: "", label: t({ message: "All", context: "boards" }) }, ...games]}
          value={variant}
          onChange={setVariant}
        />
      )}
    </>
  );
}

export const leagueDraft = (league?: League) => `league.${league?.id ?? "new"}`;

interface LeagueFormProps {
  action: string;
  /** The league so far, when changing one. */
  league?: League;
  onSubmit: (body: Schemas["LeagueNameRequest"]) => Promise<void>;
}

export function LeagueForm({ action, league, onSubmit }: LeagueFormProps) {
  const draft = leagueDraft(league);
  const kept = useDraft(draft);
  const submit = (values: Values) =>
    onSubmit({ name: values.name ?? "", ...scoringFrom(values) }).catch((error) => {
      const isAboutName = error instanceof ApiError && error.status === 400;
      throw isAboutName ? new FormError({ name: error.message.replace(/^name: /, "") }) : error;
    });
  return (
    <Form action={action} draft={draft} onSubmit={submit}>
      {(errors) => (
        <>
          <Field
            label={t`League name`}
            name="name"
            autocomplete="off"
            maxLength={40}
            defaultValue={(kept ?? league)?.name}
            error={errors.name}
          />
          <ScoringFields league={league} kept={kept} />
        </>
      )}
    </Form>
  );
}
