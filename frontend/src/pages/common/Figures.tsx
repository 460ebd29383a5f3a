import type { ComponentChildren } from "preact";
import "./Figures.css";

/** A row of large numbers, each over its label. */
export function Figures({ items }: { items: [label: string, value: ComponentChildren][] }) {
  return (
    <dl class="figure-row">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt class="soft small">{label}</dt>
          <dd translate={false}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
