import type { ComponentChildren } from "preact";
import "./Figures.css";

type Figure = [label: string, value: ComponentChildren];

/** A row of large numbers, each over its label. `false` leaves one out. */
export function Figures({ items }: { items: (Figure | false)[] }) {
  return (
    <dl class="figure-row">
      {items
        .filter((item) => item !== false)
        .map(([label, value]) => (
          <div key={label}>
            <dt class="soft small">{label}</dt>
            <dd translate={false}>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
