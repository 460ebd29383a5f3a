import { isVariant, VARIANTS, type Variant } from "../../rules/variants";
import { Choice } from "../../ui/Choice";

export const ALL_VARIANTS = Object.keys(VARIANTS).filter(isVariant);

/** "Yukon, Hard", without the words in brackets. */
export function shortName(variant: Variant): string {
  return VARIANTS[variant].name.replace(/ \(.*/, "");
}

interface VariantChoiceProps {
  variants: Variant[];
  value: Variant;
  onChange: (variant: Variant) => void;
}

export function VariantChoice({ variants, value, onChange }: VariantChoiceProps) {
  if (variants.length < 2) return null;
  const options = variants.map((variant) => ({
    value: variant,
    label: variants.length > 2 ? shortName(variant).replace(/^Yukon,? /, "") : shortName(variant),
  }));
  return <Choice label="Game" hideLabel options={options} value={value} onChange={onChange} />;
}
