import "./HowFarBar.css";

/** How far a game got, as a bar. Words beside it give the figure. */
export function HowFarBar({ value, won = value === 100 }: { value: number; won?: boolean }) {
  return (
    <span class={won ? "far-bar won" : "far-bar"} aria-hidden="true">
      <i style={{ width: `${value}%` }} />
    </span>
  );
}
