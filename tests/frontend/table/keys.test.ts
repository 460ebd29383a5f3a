import { expect, test } from "vitest";
import { keyOf } from "../../../frontend/src/table/Shortcuts";

test.each([
  ["Russian", "я", "KeyZ", false, "z"],
  ["Russian", "Г", "KeyU", true, "u"],
  ["Russian", "?", "Digit7", true, "?"],
  ["Greek", "η", "KeyH", false, "h"],
  ["AZERTY", "é", "Digit2", false, "2"],
  ["AZERTY", "2", "Digit2", true, "2"],
  ["AZERTY", "z", "KeyW", false, "z"],
  ["AZERTY", "?", "KeyM", true, "?"],
  ["QWERTZ", "y", "KeyZ", false, "y"],
  ["Turkish F", "ı", "KeyR", false, "ı"],
  ["any layout", "3", "Numpad3", false, "3"],
  ["any layout", "ArrowUp", "ArrowUp", false, "ArrowUp"],
])("on %s, %s at %s (shift %s) is %s", (_, key, code, shiftKey, meant) => {
  expect(keyOf({ key, code, shiftKey })).toBe(meant);
});

test("a press that an input method is using stands for no key", () => {
  expect(keyOf({ key: "Enter", code: "Enter", isComposing: true })).toBe("");
});
