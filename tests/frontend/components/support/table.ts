/** A game on the stand-in site, and a hand on its cards. Piles count from 1. */

import { createEvent, fireEvent, within } from "@testing-library/preact";
import { newRecord, playerView, takeAction } from "../../../../frontend/src/offline/server";
import { all, get, open, press, select, setPreferences, settle, textOf } from "./page";
import type { Schemas } from "./replies";
import { refusal, site } from "./site";

type Game = Schemas["Game"];

export const ACTIONS = "POST /api/v1/games/{id}/actions";

const RUNS = [
  "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS",
  "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH",
  "KC QD JC TD 9C 8D 7C 6D 5C 4D 3C 2D AC",
  "KD QC JD TC 9D 8C 7D 6C 5D 4C 3D 2C AD",
];

/** A stretch of the four runs. */
export function cards(start: number, stop?: number): string {
  return RUNS.join(" ").split(" ").slice(start, stop).join(" ");
}

/** The piles given, and then empty ones. */
export function position(...piles: string[]): string {
  return Array.from({ length: 7 }, (_, at) => piles[at] ?? "-").join(" / ");
}

/** Yukon Kings. 9S, with eight cards on it, goes on TH, and that wins. */
export const ONE_MOVE_LEFT = position(cards(0, 4), cards(4, 13), ...RUNS.slice(1));
/** Yukon Kings. 9S and 9C fit on TH (pile 1) and TD (pile 4). 9S frees a face-down AH. */
const A_CHOICE = position(
  ...[cards(0, 4), `AH | ${cards(4, 13)}`, cards(13, 25)],
  ...[cards(26, 30), cards(30, 39), cards(39)],
);
/** Classic Yukon. The only move is a red 6 between two black 7s. */
export const CIRCLING = position(
  "6S 6C 7H 8H 9H TH JH QH KH | 7S 6H",
  "8S 9S TS JS QS KS 8C 9C TC JC QC KC 5H | 7C",
);

/** The site's side of a game. The page's own offline referee keeps the rules and the clock. */
export class SiteGame {
  private record;

  constructor(fields: Partial<Game> = {}, actions: string[] = []) {
    const { variant = "kings", position = A_CHOICE } = fields;
    const dealt = newRecord({ code: "", grade: null, variant, position }, null);
    const shuffle = { mode: "shuffle", offline: false, winnable: false } as const;
    this.record = { ...dealt, game: { ...dealt.game, ...shuffle, ...fields } };
    this.play(...actions);
  }

  /** As the API gives it. */
  get view(): Game {
    return playerView(this.record);
  }

  get log(): string[] {
    return this.record.actions.map(({ text }) => text);
  }

  /** The log, once the page has lost the focus and so has sent its waiting moves. */
  async savedLog(): Promise<string[]> {
    dispatchEvent(new Event("blur"));
    await settle();
    return this.log;
  }

  /** As from another device. */
  play(...actions: string[]): void {
    this.receive({ version: this.log.length, actions });
  }

  receive({ version, actions, ago_ms }: Schemas["ActionsRequest"]): Game | Response {
    const known = this.log.slice(version);
    if (known.some((text, index) => text !== actions[index])) {
      return refusal(409, "stale_version", "The game has moved on.", { game: this.view });
    }
    for (const [index, text] of [...actions.entries()].slice(known.length)) {
      const stopsClock = ["pause", "break", "resign", "finish"].includes(text);
      const at = Date.now() - (ago_ms?.[index] ?? 0);
      const after = takeAction(this.record, { text, at, stopsClock });
      if (typeof after === "string") throw new Error(`${text}: ${after}`);
      const breaks = after.game.breaks + Number(text === "break");
      this.record = { ...after, game: { ...after.game, breaks } };
    }
    return this.view;
  }

  /** Has the site answer for this game. */
  serve(): this {
    site.on("GET /api/v1/games/{id}", () => this.view);
    site.on(ACTIONS, ({ body }) => this.receive(body));
    return this;
  }
}

type Options = Partial<Game> & { actions?: string[]; settings?: Schemas["Preferences"] };

export async function openTable({ actions, settings = {}, ...fields }: Options = {}) {
  setPreferences(settings);
  const game = new SiteGame(fields, actions).serve();
  await open(`/game/${game.view.id}`);
  return game;
}

/** Has the site deal whatever is asked for. Returns the games as they are made. */
export function dealOnRequest(fields: Partial<Game> = {}): SiteGame[] {
  const games: SiteGame[] = [];
  site.on("POST /api/v1/games", ({ body: { variant, winnable = false, grade = null } }) => {
    const game = new SiteGame({ variant, winnable, grade, ...fields }).serve();
    games.push(game);
    return game.view;
  });
  return games;
}

const RANKS: Record<string, string> = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUITS: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** The part of a card that is not covered, as a screen reader meets it. */
export function strip([rank = "", suit = ""]: string): HTMLElement {
  const name = `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
  return select(`[role=option][aria-label^='${name}']`)[0] as HTMLElement;
}

export function pile(number: number): HTMLElement {
  return select("[role=listbox]")[number - 1] as HTMLElement;
}

export function pileOf(card: string): number {
  return select("[role=listbox]").indexOf(strip(card).parentElement as HTMLElement) + 1;
}

/** The cards that are drawn in a state, such as "lit". */
export function cardsThatAre(state: string): string[] {
  return select(`.card.${state}`).map(({ dataset }) => dataset.card ?? "");
}

export const drawn = (card: string) => select(`.card[data-card='${card}']`)[0] as HTMLElement;
export const notice = (title: string | RegExp) => get("region", title);
export const note = () => select(".game-note").map(textOf).join();
export const moves = () => Number(select(".game-moves")[0]?.textContent);
export const said = () => textOf(get("log"));
export const buttonsIn = (area: HTMLElement) => within(area).getAllByRole("button").map(textOf);
export const fromMenu = (...buttons: string[]) => press("Menu", ...buttons);

export function secondsShown(): number {
  const [minutes = 0, seconds = 0] = textOf(all("timer").at(-1) as Element)
    .split(":")
    .map(Number);
  return minutes * 60 + seconds;
}

interface Point {
  x: number;
  y: number;
}

/** Just inside the top of a card, or of a pile's first place, going by the styles that put it there. */
export function pointOn(place: string | number): Point {
  const option = typeof place === "string" ? strip(place) : undefined;
  const list = option?.parentElement ?? pile(Number(place));
  const [x = 0, y = 0] = (list.style.transform.match(/-?\d+/g) ?? []).map(Number);
  const offset = (side: "left" | "top") => Number.parseFloat(option?.style[side] ?? "0");
  return { x: x + offset("left") + 30, y: y + offset("top") + 5 };
}

type Step = "pointerDown" | "pointerMove" | "pointerUp";

export async function pointer(step: Step, { x, y }: Point): Promise<void> {
  const table = select(".board")[0] as HTMLElement;
  const init = { clientX: x, clientY: y, isPrimary: true, pointerId: 1, pointerType: "mouse" };
  const event = createEvent[step](table, init);
  fireEvent(table, Object.defineProperty(event, "timeStamp", { value: performance.now() }));
  await settle();
}

export async function tapAt(point: Point): Promise<void> {
  await pointer("pointerDown", point);
  await pointer("pointerUp", point);
}

export const tap = (card: string) => tapAt(pointOn(card));

export async function drag(card: string, toPile: number): Promise<void> {
  await pointer("pointerDown", pointOn(card));
  await pointer("pointerMove", pointOn(toPile));
  await pointer("pointerUp", pointOn(toPile));
}
