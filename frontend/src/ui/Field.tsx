import { useId, useState } from "preact/hooks";
import { IconButton } from "./Button";
import "./Field.css";

interface FieldProps {
  label: string;
  name: string;
  type?: "text" | "email" | "password";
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
  // Preact types an input by the literal value of `type`, so each value needs its own branch.
  const kind = type === "email" ? { type } : type === "text" || revealed ? {} : { type };
  return (
    <div class="field">
      <label for={id}>
        {label} {optional && <span class="soft">(optional)</span>}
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
            label="Show what I typed"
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
