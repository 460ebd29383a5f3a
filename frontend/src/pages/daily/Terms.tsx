import { Icon, type IconName } from "../../ui/Icon";
import "./Terms.css";

const TERMS: [IconName, string, string][] = [
  ["clock", "One timed game.", "The clock starts when you press Start."],
  ["undo", "Undo is free.", "So is restart. Neither resets the clock."],
  ["pause", "No pause.", "The clock runs even if you leave."],
  ["hint", "Hints unrank.", "An assisted win still keeps your streak."],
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
