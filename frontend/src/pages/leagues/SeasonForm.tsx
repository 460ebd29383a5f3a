import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { ApiError, api, FormError, unwrap, type Values } from "../../api/client";
import { refresh } from "../../api/refresh";
import { Button } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { keepDraft, useDraft, useDraftDialog } from "../../ui/drafts";
import { isolate } from "../../ui/format";
import { Field, Form, Switch } from "../../ui/forms";
import { attempt } from "../../ui/Toasts";
import { addDays, asHeading, monthName } from "../common/dates";
import { useSearch } from "../common/lists";
import { changesTo } from "./leagues";
import { monthAround, nameToKeep, SEASON, type SeasonSummary, seasonName } from "./seasons";

/** The field that each refusal is about. */
const CAUSES: Record<string, string> = {
  invalid_name: "name",
  seasons_overlap: "first_day",
  backwards_days: "last_day",
  season_too_long: "last_day",
  too_many_best_days: "best_days",
};

function atItsField(error: unknown): never {
  if (!(error instanceof ApiError) || error.status !== 400) throw error;
  const [, field, sentence = error.message] = /^(\w+): (.*)/.exec(error.message) ?? [];
  throw new FormError({ [field ?? CAUSES[error.code] ?? ""]: sentence });
}

function monthPlan(day: string) {
  return { name: asHeading(monthName(day)), ...monthAround(day), best_days: "" };
}

function planOf(season: SeasonSummary) {
  const { first_day, last_day, best_days } = season;
  return { name: seasonName(season), first_day, last_day, best_days: String(best_days ?? "") };
}

export const seasonDraft = (league: string, season = "new") => `season.${league}.${season}`;

interface Props {
  id: string;
  today: string;
  /** The season so far, when changing one. */
  season?: SeasonSummary;
  onClose: () => void;
}

/** Makes, changes or deletes a season. A new one starts out as this month. */
export function SeasonForm({ id, today, season, onClose }: Props) {
  const [, change] = useSearch();
  const draft = seasonDraft(id, season?.id);
  const kept = useDraft(draft);
  const [plan, setPlan] = useState({ ...(season ? planOf(season) : monthPlan(today)), ...kept });
  const [presses, setPresses] = useState(0);
  const [repeats, setRepeats] = useState(Boolean((kept ?? season)?.repeats));
  const [deleting, setDeleting] = useState(false);
  const params = { path: { id, season: season?.id ?? "" } };

  function show(shown?: string) {
    onClose();
    refresh(changesTo(id));
    change({ season: shown, view: "season", day: "", week: "" });
  }
  const chooseMonth = (day: string) => () => {
    setPlan(monthPlan(day));
    keepDraft(draft, { ...monthPlan(day), repeats: repeats ? "on" : "" });
    setPresses(presses + 1);
  };
  async function save({ name: typed = "", first_day = "", last_day = "", best_days }: Values) {
    const days = { first_day, last_day, best_days: best_days ? Number(best_days) : null };
    const name = nameToKeep(typed, first_day || plan.first_day);
    const body = { name, repeats, ...days };
    const request = season
      ? api.PATCH(SEASON, { params, body: season.is_over ? { name, repeats } : body })
      : api.POST("/api/v1/leagues/{id}/seasons", { params, body });
    show((await unwrap(request).catch(atItsField)).id);
  }

  if (season && deleting) {
    return (
      <Confirm
        title={t`Delete ${{ name: isolate(seasonName(season)) }}?`}
        action={t`Delete`}
        danger
        onClose={() => setDeleting(false)}
        onConfirm={() => attempt(() => unwrap(api.DELETE(SEASON, { params })).then(() => show()))}
      >
        {t`Its leaderboard and its trophy are deleted for every member. Everyone keeps their games.`}
      </Confirm>
    );
  }
  return (
    <Dialog title={season ? t`Change season` : t`Start a season`} onClose={onClose}>
      {!season && (
        <div class="actions">
          <Button onClick={chooseMonth(today)}>{t`This month`}</Button>
          <Button
            onClick={chooseMonth(addDays(monthAround(today).last_day, 1))}
          >{t`Next month`}</Button>
        </div>
      )}
      <Form action={season ? t`Save` : t`Create season`} draft={draft} onSubmit={save}>
        {(errors) => (
          <div key={presses} class="season-fields">
            <Field
              label={t`Season name`}
              name="name"
              autocomplete="off"
              maxLength={40}
              defaultValue={plan.name}
              error={errors.name}
            />
            {!season?.is_over && (
              <>
                <Field
                  label={t`First day`}
                  name="first_day"
                  type="date"
                  defaultValue={plan.first_day}
                  error={errors.first_day}
                />
                <Field
                  label={t`Last day`}
                  name="last_day"
                  type="date"
                  defaultValue={plan.last_day}
                  error={errors.last_day}
                />
                <Field
                  label={t`Number of best days`}
                  name="best_days"
                  type="number"
                  optional
                  defaultValue={plan.best_days}
                  hint={t`With 20, only each member's best 20 days count. Leave it empty to count every day.`}
                  error={errors.best_days}
                />
              </>
            )}
            <Switch
              label={t`Repeat every month`}
              hint={t`After this season, each month gets a season by itself.`}
              name="repeats"
              checked={repeats}
              onChange={setRepeats}
            />
          </div>
        )}
      </Form>
      {season && (
        <Button kind="danger" onClick={() => setDeleting(true)}>
          {t`Delete season`}
        </Button>
      )}
    </Dialog>
  );
}

export function NewSeasonButton({ id, today }: Pick<Props, "id" | "today">) {
  const [isOpen, setOpen] = useDraftDialog(seasonDraft(id));
  return (
    <>
      <Button icon="trophy" onClick={() => setOpen(true)}>
        {t`Start a season`}
      </Button>
      {isOpen && <SeasonForm id={id} today={today} onClose={() => setOpen(false)} />}
    </>
  );
}
