import "./Avatar.css";

const RANKS = "JQK";
const SUITS = "CDHS";
const HUES = 12;

/** FNV-1a, so that names that differ by a letter get different faces. */
function hash(name: string): number {
  let sum = 0x811c9dc5;
  for (const letter of name) sum = Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x1000193);
  return sum >>> 8;
}

/** One of the court cards' faces, in colours that the name picks. It is decoration, 1em across. */
export function Avatar({ name }: { name: string }) {
  const pick = hash(name);
  const suit = SUITS[pick % SUITS.length];
  const rank = RANKS[Math.floor(pick / SUITS.length) % RANKS.length];
  const hue = (Math.floor(pick / (SUITS.length * RANKS.length)) % HUES) * (360 / HUES);
  return (
    <svg
      class={`avatar suit-${suit}`}
      style={{ "--hue": String(hue) }}
      viewBox="-35 5 70 70"
      aria-hidden="true"
    >
      <use href={`#card-art-${rank}`} />
    </svg>
  );
}
