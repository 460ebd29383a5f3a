import { FormError, type Values } from "../../api/allauth";
import { ApiError, type Schemas } from "../../api/client";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";
import type { League } from "./live";
import { ScoringFields, scoringFrom } from "./ScoringFields";

interface LeagueFormProps {
  action: string;
  /** The league so far, when changing one. */
  league?: League;
  onSubmit: (body: Schemas["LeagueNameRequest"]) => Promise<void>;
}

export function LeagueForm({ action, league, onSubmit }: LeagueFormProps) {
  const submit = (values: Values) =>
    onSubmit({ name: values.name ?? "", ...scoringFrom(values) }).catch((error) => {
      const isAboutName = error instanceof ApiError && error.status === 400;
      throw isAboutName ? new FormError({ name: error.message.replace(/^name: /, "") }) : error;
    });
  return (
    <Form action={action} onSubmit={submit}>
      {(errors) => (
        <>
          <Field
            label="League name"
            name="name"
            autocomplete="off"
            maxLength={40}
            defaultValue={league?.name}
            error={errors.name}
          />
          <ScoringFields league={league} />
        </>
      )}
    </Form>
  );
}
