import type { Option } from "./Choice";
import { Icon } from "./Icon";
import "./Select.css";

interface SelectProps<Value> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of several options, in the room of one. */
export function Select<Value extends string>(props: SelectProps<Value>) {
  return (
    <div class="select">
      <select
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
