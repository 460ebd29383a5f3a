import "./Figures.css";

/** A row of large numbers, each over its label. */
export function Figures({ items }: { items: [label: string, value: string | number][] }) {
  return (
    <dl class="figure-row">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt class="soft small">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
