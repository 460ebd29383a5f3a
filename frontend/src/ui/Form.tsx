import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { FormError, type Values } from "../api/allauth";
import { Button } from "./Button";
import { messageOf, Notice } from "./States";

interface FormProps {
  /** The submit button's label. */
  action: string;
  kind?: "primary" | "plain" | "danger";
  onSubmit: (values: Values) => Promise<unknown>;
  /** Draws the fields, given the server's complaint about each. */
  children?: (errors: Values) => ComponentChildren;
}

/** Sends its fields once at a time. A refusal keeps what was typed and points at the cause. */
export function Form({ action, kind = "primary", onSubmit, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [errors, setErrors] = useState<Values>({});
  const [general, setGeneral] = useState("");

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const values: Values = {};
    for (const [name, value] of new FormData(form)) values[name] = String(value);
    setBusy(true);
    setErrors({});
    setGeneral("");
    try {
      await onSubmit(values);
    } catch (error) {
      const fields = error instanceof FormError ? error.fields : { "": messageOf(error) };
      const names = Object.keys(fields);
      setErrors(fields);
      setGeneral(names.flatMap((name) => (name in values ? [] : fields[name])).join(" "));
      [...form.querySelectorAll("input")].find((input) => names.includes(input.name))?.focus();
    }
    setBusy(false);
  }

  return (
    <form class="stack" method="post" onSubmit={submit}>
      {children?.(errors)}
      {general && <Notice tone="bad">{general}</Notice>}
      <Button type="submit" kind={kind} large busy={busy}>
        {action}
      </Button>
    </form>
  );
}
