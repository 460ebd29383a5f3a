import { t } from "@lingui/core/macro";

/**
 * The key that a press stands for, a letter in lower case. A digit is known by its place, since
 * AZERTY has other signs there, and so is a letter of a script that has no Latin ones. A press
 * that an input method is using stands for none.
 */
export function keyOf({ key, code, shiftKey, isComposing }: KeyboardEvent): string {
  if (isComposing) return "";
  const [, digit, letter] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  if (digit && !shiftKey) return digit;
  if (letter && /^(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key)) return letter.toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

const SHORTCUTS: [keys: string[], effect: string][] = [
  [["←", "→"], t`Go to the next pile`],
  [["↑", "↓"], t`Go through a pile's cards`],
  [[t({ message: "Enter", context: "key" })], t`Play the card`],
  [[t({ message: "Space", context: "key" })], t`Pick up the card, or put it down`],
  [["1", "…", "7"], t`Move the card to that pile`],
  [["F"], t`Move the card to its foundation`],
  [[t({ message: "Esc", context: "key" })], t`Put the card back, or close the hint`],
  [["R"], t`Read out the pile`],
  [["T"], t`Read out the whole table`],
  [["U"], t`Undo (also Ctrl+Z)`],
  [["Y"], t`Redo (also Ctrl+Y)`],
  [["S"], t`Show the cards that can move`],
  [["H"], t`Hint`],
  [["P"], t`Pause, take a break, or resume`],
  [["N"], t`New game`],
  [["M"], t`Sound on or off`],
  [["?"], t`Show this list`],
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
