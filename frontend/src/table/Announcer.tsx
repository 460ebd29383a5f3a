import { signal } from "@preact/signals";

/** Long enough to be heard. Old lines go, so that they are not found later and mistaken for news. */
const KEPT_MS = 7000;

const lines = signal<{ id: number; text: string }[]>([]);
let nextId = 0;

/** Says something to screen readers, after whatever they are saying now. */
export function announce(text: string): void {
  const id = nextId++;
  lines.value = [...lines.peek().slice(-4), { id, text }];
  setTimeout(() => {
    lines.value = lines.value.filter((line) => line.id !== id);
  }, KEPT_MS);
}

export function Announcer() {
  return (
    <div class="visually-hidden" role="log" aria-label="Announcements" aria-live="polite">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
