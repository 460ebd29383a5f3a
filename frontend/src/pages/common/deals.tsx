/** How a deal's variant, grade and fairness are named, shown and chosen. */

import type { Game } from "../../game/state";
import { briefName, shortName, type Variant } from "../../rules/variants";
import { capitalised } from "../../ui/format";
import { Choice, Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { dayDate } from "./dates";

interface VariantChoiceProps {
  variants: Variant[];
  value: Variant;
  onChange: (variant: Variant) => void;
}

/** For a row of filters, where there is no room to show every game. */
export function VariantSelect({ variants, value, onChange }: VariantChoiceProps) {
  if (variants.length < 2) return null;
  const options = variants.map((variant) => ({ value: variant, label: briefName(variant) }));
  return <Select label="Game" options={options} value={value} onChange={onChange} />;
}

export function VariantChoice({ variants, value, onChange }: VariantChoiceProps) {
  if (variants.length < 2) return null;
  const options = variants.map((variant) => ({
    value: variant,
    label: variants.length > 2 ? briefName(variant) : shortName(variant),
  }));
  return <Choice label="Game" hideLabel options={options} value={value} onChange={onChange} />;
}

export const GRADES = ["gentle", "moderate", "tough", "hard"] as const;

export type Grade = (typeof GRADES)[number];

/** `hard` is shown as Fierce, since Hard is the name of a game. */
export function gradeName(grade: Grade): string {
  return grade === "hard" ? "Fierce" : capitalised(grade);
}

export const GRADE_OPTIONS = [
  { value: "" as const, label: "Any" },
  ...GRADES.map((grade) => ({ value: grade, label: gradeName(grade) })),
];

/** Four rising peaks, of which a harder deal fills more. */
export function GradeBadge({ grade }: { grade: Grade | null }) {
  if (!grade) return null;
  return (
    <span class="badge grade">
      <svg viewBox="0 0 34 12" aria-hidden="true">
        {GRADES.map((step, index) => (
          <path
            key={step}
            d={`M${index * 8} 12l5-${6 + index * 2} 5 ${6 + index * 2}Z`}
            opacity={index <= GRADES.indexOf(grade) ? 1 : 0.25}
          />
        ))}
      </svg>
      Difficulty: {gradeName(grade)}
    </span>
  );
}

export const FAIR_NAME = "No guessing needed";
export const FAIR_MEANING = "The computer wins it without seeing the hidden cards.";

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

export const VERDICT_NAMES = {
  winnable: "Winnable",
  lost: "Cannot be won",
  unknown: "Cannot tell",
} as const;

type Dealt = Pick<Game, "grade" | "winnable" | "fair"> &
  Partial<Pick<Game, "daily" | "offline" | "mode">>;

/** Such as "Gentle, no guessing" or "Daily, Fri 25 Dec". */
export function dealName({ daily, offline, mode, grade, winnable, fair }: Dealt): string {
  if (daily) return `Daily, ${dayDate(daily.date)}`;
  if (offline) return "Played offline";
  if (mode === "custom") return "Practice position";
  if (!winnable) return "May not be winnable";
  return grade ? `${gradeName(grade)}, ${fair ? "no guessing" : "winnable"}` : "Winnable deal";
}
