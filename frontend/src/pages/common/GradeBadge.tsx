import { capitalised } from "../../ui/format";
import "./GradeBadge.css";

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
      <span class="visually-hidden">Grade:</span> {gradeName(grade)}
    </span>
  );
}
