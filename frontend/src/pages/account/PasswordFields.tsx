import { Field } from "../../ui/Field";

interface Props {
  label: string;
  name?: string;
  autofocus?: boolean;
  error?: string;
}

export function CurrentPasswordField({ name = "password", ...field }: Props) {
  return <Field name={name} type="password" autocomplete="current-password" {...field} />;
}

export function NewPasswordField({ name = "password", ...field }: Props) {
  return (
    <Field
      name={name}
      type="password"
      autocomplete="new-password"
      hint="At least 8 characters."
      {...field}
    />
  );
}
