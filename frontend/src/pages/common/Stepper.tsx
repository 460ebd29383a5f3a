import { IconButton } from "../../ui/Button";
import "./Stepper.css";

interface StepperProps {
  /** What a step is, such as "month". */
  unit: string;
  /** Left out where there is no step to take. */
  onPrevious?: () => void;
  onNext?: () => void;
}

export function Stepper({ unit, onPrevious, onNext }: StepperProps) {
  return (
    <div class="stepper">
      <IconButton
        icon="previous"
        label={`Previous ${unit}`}
        disabled={!onPrevious}
        onClick={onPrevious}
      />
      <IconButton icon="next" label={`Next ${unit}`} disabled={!onNext} onClick={onNext} />
    </div>
  );
}
