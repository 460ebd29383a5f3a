import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import "./Choice.css";

export interface Option<Value> {
  value: Value;
  label: string;
  picture?: ComponentChildren;
}

interface ChoiceProps<Value> {
  label: string;
  hideLabel?: boolean;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of a few options, side by side: radio buttons in a segmented control. */
export function Choice<Value extends string>(props: ChoiceProps<Value>) {
  const group = useId();
  return (
    <fieldset class="choice">
      <legend class={props.hideLabel ? "visually-hidden" : undefined}>{props.label}</legend>
      <div class="choice-options">
        {props.options.map(({ value, label, picture }) => (
          <label key={value}>
            <input
              type="radio"
              name={group}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {picture}
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
