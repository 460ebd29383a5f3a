import { computed, signal } from "@preact/signals";
import { preferences } from "../session/preferences";

const MOVE_MS = { off: 0, fast: 110, normal: 200, slow: 380 };

const reduceQuery = matchMedia("(prefers-reduced-motion: reduce)");
const reduced = signal(reduceQuery.matches);
reduceQuery.addEventListener("change", () => {
  reduced.value = reduceQuery.matches;
});

/** How long a move takes. Every other animation is a multiple of it, so 0 stills them all. */
export const moveMs = computed(() => (reduced.value ? 0 : MOVE_MS[preferences.value.animation]));

export function shake(elements: HTMLElement[]): void {
  const translate = [0, -5, 5, -4, 3, 0].map((x) => `${x}px`);
  // With motion off the refusal still needs to be seen, so the cards dim for a moment instead.
  const frames = moveMs.value
    ? { translate }
    : { filter: ["brightness(0.72)", "brightness(0.72)"] };
  for (const element of elements) element.animate(frames, { duration: 280, id: "refusal" });
}
