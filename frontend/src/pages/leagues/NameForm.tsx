import { FormError } from "../../api/allauth";
import { ApiError } from "../../api/client";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";

interface NameFormProps {
  action: string;
  /** The name so far, when renaming. */
  name?: string;
  onSubmit: (name: string) => Promise<void>;
}

export function NameForm({ action, name, onSubmit }: NameFormProps) {
  const submit = (typed = "") =>
    onSubmit(typed).catch((error) => {
      const isAboutName = error instanceof ApiError && error.code === "invalid_request";
      throw isAboutName ? new FormError({ name: error.message.replace(/^name: /, "") }) : error;
    });
  return (
    <Form action={action} onSubmit={(values) => submit(values.name)}>
      {(errors) => (
        <Field
          label="League name"
          name="name"
          autocomplete="off"
          maxLength={40}
          defaultValue={name}
          autofocus={Boolean(name)}
          error={errors.name}
        />
      )}
    </Form>
  );
}
