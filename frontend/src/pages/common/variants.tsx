import { briefName, shortName, type Variant } from "../../rules/variants";
import { Choice } from "../../ui/Choice";
import { Select } from "../../ui/Select";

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
