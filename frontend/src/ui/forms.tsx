/** Forms and their controls. */

import { t } from "@lingui/core/macro";
import { type ComponentChildren, type TargetedSubmitEvent, toChildArray } from "preact";
import { useId, useState } from "preact/hooks";
import { FormError, type Values } from "../api/client";
import { Button, IconButton } from "./Button";
import { dropDraft, keepDraft } from "./drafts";
import { Icon } from "./Icon";
import { messageOf, Notice } from "./States";

interface FieldProps {
  label: string;
  name: string;
  type?: "text" | "email" | "password" | "date" | "number";
  autocomplete?: string;
  defaultValue?: string;
  maxLength?: number;
  autofocus?: boolean;
  optional?: boolean;
  hint?: string;
  error?: string;
}

/** A labelled input, read through its form's `FormData`. */
export function Field({ label, type = "text", optional, hint, error, ...input }: FieldProps) {
  const id = useId();
  const [revealed, setRevealed] = useState(false);
  // Preact types an input by the literal value of `type`, and takes no union of them.
  const kind = { type: revealed ? "text" : type } as { type: "password" };
  return (
    <div class="field">
      <label for={id}>
        {label} {optional && <span class="soft">{t`(optional)`}</span>}
      </label>
      <div class="field-box">
        <input
          id={id}
          {...kind}
          required={!optional}
          autocapitalize="none"
          spellcheck={false}
          aria-invalid={Boolean(error)}
          aria-describedby={`${id}-note`}
          {...input}
        />
        {type === "password" && (
          <IconButton
            icon="eye"
            label={t`Show what I typed`}
            aria-pressed={revealed}
            onClick={() => setRevealed(!revealed)}
          />
        )}
      </div>
      <p id={`${id}-note`} class={error ? "field-error small" : "soft small"} aria-live="polite">
        {error ?? hint}
      </p>
    </div>
  );
}

interface FormProps {
  /** The submit button's label. */
  action: string;
  kind?: "primary" | "plain" | "danger";
  /** Keeps the fields under this name until they are sent. Never for a password or a secret. */
  draft?: string;
  onSubmit: (values: Values) => Promise<unknown>;
  /** Draws the fields, given the server's complaint about each. */
  children?: (errors: Values) => ComponentChildren;
}

/** In Japanese input, Enter confirms a word. Safari marks that press only by its key code. */
function holdWhileComposing(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
}

function valuesOf(form: HTMLFormElement): Values {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/** Sends its fields once at a time. A refusal keeps what was typed and points at the cause. */
export function Form({ action, kind = "primary", draft, onSubmit, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [errors, setErrors] = useState<Values>({});
  const [general, setGeneral] = useState("");
  const keep = (form: HTMLFormElement) => draft && keepDraft(draft, valuesOf(form));

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const values = valuesOf(form);
    keep(form);
    setBusy(true);
    setErrors({});
    setGeneral("");
    try {
      await onSubmit(values);
      if (draft) dropDraft(draft);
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
    <form
      class="stack"
      method="post"
      onSubmit={submit}
      onInput={(event) => keep(event.currentTarget)}
      onKeyDown={holdWhileComposing}
    >
      {children?.(errors)}
      {general && <Notice tone="bad">{general}</Notice>}
      <Button type="submit" kind={kind} large busy={busy}>
        {action}
      </Button>
    </form>
  );
}

export interface Option<Value> {
  value: Value;
  label: string;
  picture?: ComponentChildren;
  /** Shown under a `Choice` while this option is chosen. */
  hint?: string;
}

interface ChoiceProps<Value> {
  label: string;
  hideLabel?: boolean;
  /** Its name among its form's values. */
  name?: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of a few options, side by side: radio buttons in a segmented control. */
export function Choice<Value extends string>(props: ChoiceProps<Value>) {
  const group = useId();
  const hint = props.options.find(({ value }) => value === props.value)?.hint;
  return (
    <fieldset class="choice">
      <legend class={props.hideLabel ? "visually-hidden" : undefined}>{props.label}</legend>
      <Segments>
        {props.options.map(({ value, label, picture }) => (
          <label key={value}>
            <input
              type="radio"
              name={props.name ?? group}
              value={value}
              checked={value === props.value}
              aria-describedby={hint && value === props.value ? `${group}-hint` : undefined}
              onChange={() => props.onChange(value)}
            />
            {picture}
            {label}
          </label>
        ))}
      </Segments>
      {hint && (
        <p id={`${group}-hint`} class="soft small">
          {hint}
        </p>
      )}
    </fieldset>
  );
}

/** A row of options. Of four or more, the last two wrap together, so that none is left alone. */
export function Segments({ children }: { children: ComponentChildren }) {
  const options = toChildArray(children);
  const isLong = options.length > 3;
  return (
    <div class="choice-options">
      {isLong ? options.slice(0, -2) : options}
      {isLong && <div class="choice-pair">{options.slice(-2)}</div>}
    </div>
  );
}

/** What few players need, closed until its label is pressed. */
export function Fold({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <details class="fold">
      <summary>
        {label} <Icon name="next" />
      </summary>
      {children}
    </details>
  );
}

interface SelectProps<Value> {
  label: string;
  name?: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of several options, in the room of one. */
export function Select<Value extends string>(props: SelectProps<Value>) {
  return (
    <div class="select">
      <select
        name={props.name}
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        {props.options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <Icon name="next" />
    </div>
  );
}

interface SwitchProps {
  label: string;
  name?: string;
  hint?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, name, hint, checked, onChange }: SwitchProps) {
  const id = useId();
  return (
    <label class="switch">
      <span>
        <span id={`${id}-label`} class="switch-label">
          {label}
        </span>
        <span id={`${id}-hint`} class="soft small">
          {hint}
        </span>
      </span>
      <input
        type="checkbox"
        role="switch"
        name={name}
        checked={checked}
        aria-checked={checked}
        aria-labelledby={`${id}-label`}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
