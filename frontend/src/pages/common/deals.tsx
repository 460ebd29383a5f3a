/** How a deal's variant, grade and fairness are named, shown and chosen. */

import { t } from "@lingui/core/macro";
import type { Game } from "../../game/state";
import { briefName, shortName, type Variant } from "../../rules/variants";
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
  return <Select label={t`Game`} options={options} value={value} onChange={onChange} />;
}

export function VariantChoice({ variants, value, onChange }: VariantChoiceProps) {
  if (variants.length < 2) return null;
  const options = variants.map((variant) => ({
    value: variant,
    label: variants.length > 2 ? briefName(variant) : shortName(variant),
  }));
  return <Choice label={t`Game`} hideLabel options={options} value={value} onChange={onChange} />;
}

export const GRADES = ["gentle", "moderate", "tough", "hard"] as const;

export type Grade = (typeof GRADES)[number];

/** `hard` is shown as Fierce, since Hard is the name of a game. */
const GRADE_NAMES: Record<Grade, string> = {
  gentle: t({
    message: "Gentle",
    comment: "The difficulty of a deal: the first of four. It must differ from the level Easy.",
  }),
  moderate: t({
    message: "Moderate",
    comment: "The difficulty of a deal: the second of four. It must differ from the level Medium.",
  }),
  tough: t({
    message: "Tough",
    comment: "The difficulty of a deal: the third of four. It must differ from the level Hard.",
  }),
  hard: t({ message: "Fierce", comment: "The difficulty of a deal: the last of four." }),
};

export function gradeName(grade: Grade): string {
  return GRADE_NAMES[grade];
}

export const GRADE_OPTIONS = [
  {
    value: "" as const,
    label: t({
      message: "Any",
      context: "difficulty",
      comment: "A choice: a deal of any difficulty.",
    }),
  },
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
      {t`Difficulty: ${{ difficulty: gradeName(grade) }}`}
    </span>
  );
}

export const FAIR_NAME = t`No guessing needed`;
export const FAIR_MEANING = t({
  message: "The computer wins it without seeing the hidden cards.",
  comment: "It is a deal.",
});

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
  winnable: t({ message: "Winnable", comment: "The game can still be won. Keep it short." }),
  lost: t`Cannot be won`,
  unknown: t({
    message: "Cannot tell",
    comment: "The coach does not know whether the game can be won.",
  }),
} as const;

type Dealt = Pick<Game, "grade" | "winnable" | "fair"> &
  Partial<Pick<Game, "daily" | "offline" | "mode">>;

/** Such as "Gentle, no guessing" or "Daily, Fri 25 Dec". */
export function dealName({ daily, offline, mode, grade, winnable, fair }: Dealt): string {
  if (daily)
    return t({
      message: `Daily, ${{ date: dayDate(daily.date) }}`,
      comment: "Short for the daily board of that date.",
    });
  if (offline) return t`Played offline`;
  if (mode === "custom") return t`Practice position`;
  if (!winnable) return t`May not be winnable`;
  if (!grade) return t`Winnable deal`;
  const difficulty = gradeName(grade);
  return fair
    ? t({
        message: `${difficulty}, no guessing`,
        comment: "Describes a deal: Gentle, no guessing.",
      })
    : t({ message: `${difficulty}, winnable`, comment: "Describes a deal: Gentle, winnable." });
}
