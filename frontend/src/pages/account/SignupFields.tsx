import type { ComponentChildren } from "preact";
import type { Values } from "../../api/allauth";
import { Field } from "../../ui/Field";
import { NameField } from "./NameField";
import { hasNoMail } from "./NoMailNotice";

interface Props {
  errors: Values;
  /** What the provider suggests. */
  suggested?: { username?: string; email?: string };
  /** The password's field, or what stands in its place. */
  children?: ComponentChildren;
}

export function SignupFields({ errors, suggested, children }: Props) {
  return (
    <>
      <NameField defaultValue={suggested?.username} error={errors.username} />
      {children}
      {!hasNoMail() && (
        <Field
          label="Email"
          name="email"
          type="email"
          autocomplete="email"
          defaultValue={suggested?.email}
          optional
          hint="A way back in if you're locked out."
          error={errors.email}
        />
      )}
    </>
  );
}
