import { ALL_VARIANTS, VARIANTS } from "../../rules/variants";
import { Choice } from "../../ui/Choice";
import { GRADE_OPTIONS, type Grade, VariantChoice } from "../common/deals";
import type { RaceChoice } from "./races";

interface Props {
  choice: RaceChoice;
  onChange: (choice: RaceChoice) => void;
}

export function GameChoice({ choice: { variant, grade }, onChange }: Props) {
  return (
    <>
      <VariantChoice
        variants={ALL_VARIANTS}
        value={variant}
        onChange={(chosen) => onChange({ variant: chosen, grade })}
      />
      {VARIANTS[variant].hides_cards && (
        <Choice<Grade | "">
          label="Grade"
          hideLabel
          options={GRADE_OPTIONS}
          value={grade ?? ""}
          onChange={(chosen) => onChange({ variant, grade: chosen || undefined })}
        />
      )}
    </>
  );
}
