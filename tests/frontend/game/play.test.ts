import { expect, test } from "vitest";
import { CardMemory } from "../../../frontend/src/game/session";
import { applyAction, playOf } from "../../../frontend/src/game/state";
import { formatPosition } from "../../../frontend/src/rules/position";
import { serverGame } from "../games";

const START = playOf(serverGame());
const TURNED = playOf(
  serverGame({ position: "2C / TS 9H 4S / TC / 5D / - / - / -", trail: "1202+", depth: 1 }),
);

const after = (actions: string[], play = START) => actions.reduce(applyAction, play);
const shown = (play) => formatPosition(play.position).replaceAll(" / -", "");

test("a move shows at once, and its turned card waits for the server", () => {
  expect(shown(after(["9H-2"]))).toBe("?? / TS 9H 4S / TC / 5D");
});

test("moves and redos count as moves, and each undo or restart as one undo", () => {
  const play = after(["4S-4", "9H-2", "undo:2", "redo", "redo", "restart", "redo"]);
  expect(play).toMatchObject({ moves: 5, undos: 2, depth: 1 });
  expect(shown(play)).toBe("?? | 9H / TS / TC / 5D 4S");
});

test("a new move drops what could have been redone", () => {
  expect(after(["4S-4", "9H-2", "restart", "9H-3", "redo"])).toBeNull();
});

test.each(["undo", "redo", "restart", "finish", "resume", "9H-4", "2C-1", "nonsense"])(
  "%s cannot be taken at the start",
  (action) => expect(after([action])).toBeNull(),
);

test("any action ends a pause", () => {
  expect(after(["pause"]).paused).toBe(true);
  expect(after(["pause", "4S-4"]).paused).toBe(false);
});

test("nothing can follow the end of a game", () => {
  expect(after(["4S-4", "resign", "undo"])).toBeNull();
  const lastCard = playOf(
    serverGame({
      variant: "hard",
      position: "KS / - / - / - / - / - / -",
      foundations: [13, 13, 13, 12],
    }),
  );
  expect(after(["finish"], lastCard)).toMatchObject({ status: "won", moves: 0 });
  expect(after(["KS-F", "undo"], lastCard)).toBeNull();
});

test("a card that was seen turns a second time without the server", () => {
  const memory = new CardMemory();
  memory.note(after(["undo"], TURNED).position);
  const confirmed = playOf(serverGame({ trail: "1202+" }));
  const remembered = { ...confirmed, position: memory.fill(confirmed.position) };
  expect(shown(after(["redo"], remembered))).toBe(shown(TURNED));
});
