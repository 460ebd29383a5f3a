import { beforeAll, expect, test } from "vitest";
import { linguiConfig, sentencesInSource, translationsOf } from "../../frontend/catalogues";
import { translationFaults } from "../../frontend/translationFaults";

let source: Awaited<ReturnType<typeof sentencesInSource>>;

beforeAll(async () => {
  source = await sentencesInSource();
});

test("every place in a sentence has a name", () => {
  const unnamed = Object.values(source).filter(({ message }) => /\{\d+[,}]/.test(message));
  expect(unnamed.map(({ origin, message }) => `${origin[0].join(":")} ${message}`)).toEqual([]);
});

test.for(linguiConfig.locales)("%s.po translates the source's sentences", async (language) => {
  const translations = await translationsOf(language);
  const faults = Object.entries(source).flatMap(([id, { message }]) =>
    translationFaults(message, translations[id], language).map((fault) => `${fault}: ${message}`),
  );
  const unused = Object.keys(translations).filter((id) => !(id in source));
  const advice = "Run `npm --prefix frontend run extract`, and translate what it adds";
  expect(Object.keys(source)).not.toEqual([]);
  expect({ count: faults.length, first: faults.slice(0, 40), unused }, advice).toEqual({
    count: 0,
    first: [],
    unused: [],
  });
});

const MOVES = "{n, plural, one {# move} other {# moves}}";

test.for([
  ["Hello", "", "not translated"],
  ["Hello {name}", "Привет", "lacks {name}"],
  ["Hello", "Привет {name}", "adds {name}"],
  ["<0>Log in</0>", "Войти", "lacks <0>"],
  ["<0>Log in</0>", "</0>Войти<0>", "do not nest"],
  ["{name}", "{name", "Error"],
  [MOVES, "{n, plural, one {# ход} other {# ходов}}", "lacks few"],
  [MOVES, "{n, plural, one {а} two {б} few {в} many {г} other {д}}", "has two"],
  [MOVES, "{n} ходов", "is no plural"],
  ["{suit, select, C {clubs} other {spades}}", "{suit, select, other {пики}}", "lacks C"],
])("%s as %s is refused", ([english, russian, fault]) => {
  expect(translationFaults(english, russian, "ru").join()).toContain(fault);
});
