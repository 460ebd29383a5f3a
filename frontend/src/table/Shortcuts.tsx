/**
 * The key that a press stands for, a letter in lower case. A digit is known by its place, since
 * AZERTY has other signs there, and so is a letter of a script that has no Latin ones.
 */
export function keyOf({ key, code, shiftKey }: KeyboardEvent): string {
  const [, digit, letter] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  if (digit && !shiftKey) return digit;
  if (letter && /^(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key)) return letter.toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

const SHORTCUTS: [keys: string[], effect: string][] = [
  [["←", "→"], "Go to the next pile"],
  [["↑", "↓"], "Go through a pile's cards"],
  [["Enter"], "Play the card"],
  [["Space"], "Pick up the card, or put it down"],
  [["1", "…", "7"], "Move the card to that pile"],
  [["F"], "Move the card to its foundation"],
  [["Esc"], "Put the card back, or close the hint"],
  [["R"], "Read out the pile"],
  [["T"], "Read out the whole table"],
  [["U"], "Undo (also Ctrl+Z)"],
  [["Y"], "Redo (also Ctrl+Y)"],
  [["S"], "Show the cards that can move"],
  [["H"], "Hint"],
  [["P"], "Pause, take a break, or resume"],
  [["N"], "New game"],
  [["M"], "Sound on or off"],
  [["?"], "Show this list"],
];

export function Shortcuts() {
  return (
    <dl class="shortcuts">
      {SHORTCUTS.map(([keys, effect]) => (
        <div key={effect}>
          <dt>{keys.map((key) => (key === "…" ? key : <kbd key={key}>{key}</kbd>))}</dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  );
}
