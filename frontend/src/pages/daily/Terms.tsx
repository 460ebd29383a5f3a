import { Icon, type IconName } from "../../ui/Icon";
import "./Terms.css";

const TERMS: [IconName, string, string][] = [
  ["clock", "One timed game.", "Start sets the clock running."],
  ["undo", "Undo is free.", "So is restart. The clock runs on."],
  ["cup", "Two breaks.", "Each stops the clock and adds 20\u00a0s."],
  ["hint", "Hints unrank.", "But the win keeps your streak."],
];

/** What a player agrees to by starting a daily board. */
export function Terms() {
  return (
    <ul class="terms">
      {TERMS.map(([icon, rule, detail]) => (
        <li key={icon}>
          <Icon name={icon} />
          <span>
            <strong>{rule}</strong> <span class="soft small">{detail}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}
