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
