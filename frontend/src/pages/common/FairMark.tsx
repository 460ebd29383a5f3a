import { Icon } from "../../ui/Icon";
import "./FairMark.css";

export const FAIR_NAME = "No guessing needed";
export const FAIR_MEANING = "A program wins it without peeking.";

/** Marks a fair deal, and says what that means. */
export function FairMark({ fair }: { fair: boolean }) {
  if (!fair) return null;
  return (
    <p class="fair-mark">
      <Icon name="check" />
      <span>
        <strong>{FAIR_NAME}</strong>
        <span class="small">{FAIR_MEANING}</span>
      </span>
    </p>
  );
}
