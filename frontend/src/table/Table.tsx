import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { rankSign } from "../cards/names";
import { SuitIcon } from "../cards/PlayingCard";
import { SUITS, UNSEEN } from "../rules/cards";
import { FOUNDATION, type Move, type Target } from "../rules/moves";
import { findCard, type Position } from "../rules/position";
import { VARIANTS, type Variant } from "../rules/variants";
import { preferences } from "../session/preferences";
import { Logo } from "../ui/Icon";
import { Cards, rosettePoses, type Tags, tablePoses } from "./Cards";
import { type Change, changeBetween, changeReading, isEmpty, NO_CHANGE } from "./changes";
import { isSecondTap } from "./Dock";
import { moveMs, playSound } from "./effects";
import { Input } from "./input";
import { PileLists } from "./keyboard";
import {
  clamp,
  type Layout,
  landingOf,
  layOut,
  measureTable,
  type Point,
  pileCorner,
  placeOf,
  type Size,
  translation,
} from "./layout";
import { Pointer } from "./pointer";
import { Announcer, announce, foundationsReading } from "./speech";

/** An element's size, kept up to date. Null until it has been laid out. */
function useSize(ref: RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      setSize((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

function tell(change: Change, spoken: boolean): void {
  const [lead] = change.moved;
  if (lead) playSound(lead.target === FOUNDATION ? "home" : "move");
  if (change.turnedUp.length) playSound("turn");
  if (change.finishedRuns.length) playSound("run");
  if (spoken) announce(changeReading(change));
}

/** The last change to a position, which is also sounded and, if `spoken`, announced. */
function useChange(position: Position, spoken: boolean): Change {
  const last = useRef({ position, shown: NO_CHANGE, news: NO_CHANGE });
  const { shown, news } = useMemo(() => {
    const before = last.current;
    const change = changeBetween(before.position, position);
    // A turned card is named after the move that freed it, and that move stays the last one.
    const merged = change.moved.length ? change : { ...before.shown, turnedUp: change.turnedUp };
    last.current = isEmpty(change)
      ? { ...before, position }
      : { position, shown: merged, news: change };
    return last.current;
  }, [position]);
  useEffect(() => {
    if (news !== NO_CHANGE) tell(news, spoken);
  }, [news]);
  return shown;
}

/** The marks on the felt where piles and foundations lie. */
function Slots({ layout, variant }: { layout: Layout; variant: Variant }) {
  const filler = VARIANTS[variant].any_card_fills ? undefined : rankSign("KS");
  return (
    <div aria-hidden="true">
      {layout.piles.map((_, pile) => (
        <div
          key={pile}
          class="slot"
          data-filler={filler}
          style={{ transform: translation(pileCorner(layout, pile)) }}
        />
      ))}
      {layout.foundations.map((corner, suit) => (
        <div key={suit} class="slot foundation" style={{ transform: translation(corner) }}>
          <SuitIcon suit={SUITS.charAt(suit)} />
        </div>
      ))}
    </div>
  );
}

/**
 * Lights the places that the held cards can go to, and more brightly the one a drop would take.
 * The lights are always there and only fade, since adding one in mid-drag would cost a frame.
 */
function Landings({ input, layout }: { input: Input; layout: Layout }) {
  const card = input.held.value?.card ?? UNSEEN;
  const aim = input.aim.value;
  const light = (kind: string, target: Target, isOn: boolean) => (
    <div
      class={`landing ${kind}${isOn ? " on" : ""}`}
      style={{ transform: translation(landingOf(layout, { card, target })) }}
    />
  );
  const places: Target[] = [FOUNDATION, ...layout.piles.keys()];
  return (
    <div>
      {places.map((place) => light("legal", place, input.targets.value.includes(place)))}
      {light("aimed", aim ?? 0, aim !== null)}
    </div>
  );
}

function FanTray({ layout: { fan } }: { layout: Layout }) {
  if (!fan) return null;
  const { width, height } = fan.tray;
  const style = { transform: translation(fan.tray), width: `${width}px`, height: `${height}px` };
  return <div class="fan-tray" style={style} />;
}

/** It runs along the pile's blank edge before it turns, so as to hide few ranks and suits. */
function arrowPath(from: Point, to: Point, barb: number): string {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const radius = Math.min(Math.abs(across) * 0.6, Math.abs(down));
  const [side, slope] = [Math.sign(across), Math.sign(down)];
  const turn = `V${to.y - slope * radius}q0 ${slope * radius} ${side * radius} ${slope * radius}`;
  const [back, spread] = [side * barb, barb * 0.7];
  return `M${from.x} ${from.y}${turn}H${to.x}m${-back} ${-spread}l${back} ${spread} ${-back} ${spread}`;
}

interface SuggestionProps {
  layout: Layout;
  position: Position;
  move: Move;
  tags?: Tags;
  isMistake?: boolean;
  /** Another arrow is drawn too, and may cross this move's tag. */
  hasRival?: boolean;
}

/** Lights a suggested move's place, and draws an arrow to it from the card. */
function Suggestion({ layout, position, move, tags, isMistake, hasRival }: SuggestionProps) {
  const spot = findCard(position, move.card);
  if (!spot) return null;
  const { width, height } = layout.card;
  const source = placeOf(layout, spot);
  const landing = landingOf(layout, move);
  const to = { x: landing.x + width / 2, y: landing.y + height * 0.6 };
  // It sets off from above or below a tag, which it would strike out.
  const besideTag = to.y < source.y ? 0 : Math.min(source.showing + 3, height * 0.55);
  const tag = tags?.[move.card];
  const y = source.y + (tag ? besideTag : source.showing / 2);
  // An arrow that set off leftwards from the blank edge would strike out its own card's index.
  const leavesLeft = to.x < source.x && Math.abs(to.y - y) < height / 2;
  const from = { x: source.x + (leavesLeft ? 0 : width * 0.9), y };
  const path = arrowPath(from, to, clamp(width * 0.2, 10, 17));
  return (
    <>
      {!isMistake && (
        <div class="landing suggested on" style={{ transform: translation(landing) }} />
      )}
      <svg class={isMistake ? "arrow mistake" : "arrow"} aria-hidden="true">
        <path d={path} />
        <path d={path} />
      </svg>
      {tag && hasRival && (
        <div
          class="arrow-tag"
          aria-hidden="true"
          data-tag={tag.text}
          data-tone={tag.tone}
          style={{ transform: translation(source), "--showing": `${source.showing}px` }}
        />
      )}
    </>
  );
}

interface TableProps {
  position: Position;
  /** Without it the cards can be read and fanned out, but not moved. */
  onMove?: (move: Move) => void;
  suggestion?: Move | null;
  /** A worse move, drawn beside the suggestion. */
  mistake?: Move;
  tags?: Tags;
  /** Lights every card that can move. */
  showsMoves?: boolean;
  /** `concealed` hides the cards, and `celebrating` spreads them for a win. */
  scene?: "concealed" | "celebrating";
  dealsIn?: boolean;
  /** Keeps a quick run of changes from being announced. */
  silent?: boolean;
  /** Panels that stand beside the cards, which make room for them. */
  children?: ComponentChildren;
}

const DEAL_LENGTH = 3.6;

/** After a quick swipe Chromium starts a fling, even where nothing scrolls, and drops the next tap. */
function preventFling(event: TouchEvent): void {
  if (event.touches.length === 1 && event.cancelable) event.preventDefault();
}

function Board(props: TableProps & { input: Input; size: Size; area: Size }) {
  const { position, suggestion, scene, showsMoves, input, size, area } = props;
  const change = useChange(position, !props.silent);

  const hasFoundations = VARIANTS[position.variant].has_foundations;
  const { left_handed, large_print } = preferences.value;
  const geometry = measureTable(size, hasFoundations, left_handed, large_print);
  const layout = layOut(geometry, area, position, input.fanned.value);
  const latestLayout = useRef(layout);
  latestLayout.current = layout;
  const pointer = useMemo(() => new Pointer(input, () => latestLayout.current), [input]);

  useLayoutEffect(() => {
    input.forgetRefusal();
    // A safe card may go home while the player is already holding other cards.
    const isApart = ({ card, target }: Move) => target === FOUNDATION && !input.isHolding(card);
    if (!scene && change.moved.length && change.moved.every(isApart)) return;
    // Cards that an undo or another tab has moved can no longer be held.
    pointer.cancel();
    input.release();
  }, [change.moved, scene]);

  const [dealing, setDealing] = useState(props.dealsIn);
  const stopDealing = () => setDealing(false);
  useEffect(() => {
    if (!dealing) return;
    playSound("deal");
    const timer = setTimeout(stopDealing, moveMs.value * DEAL_LENGTH);
    return () => clearTimeout(timer);
  }, []);

  const style = {
    "--card-width": `${layout.card.width}px`,
    "--card-height": `${layout.card.height}px`,
    "--deck": translation({ x: (area.width - layout.card.width) / 2, y: area.height + 80 }),
  };
  const poses =
    scene === "celebrating"
      ? rosettePoses(layout)
      : tablePoses(
          layout,
          position,
          change.moved.map(({ card }) => card),
        );
  return (
    <fieldset
      class={[
        "board",
        scene,
        large_print && "large-print",
        showsMoves && "shows-moves",
        dealing && !change.moved.length && "dealing",
      ]
        .filter(Boolean)
        .join(" ")}
      aria-label={t`Cards`}
      style={style}
      onPointerDown={(event) => {
        stopDealing();
        if (!scene && !isSecondTap(event)) pointer.down(event, event.currentTarget);
      }}
      onPointerMove={(event) => scene || pointer.move(event, event.currentTarget)}
      onTouchMove={preventFling}
      onPointerUp={(event) => pointer.up(event)}
      onPointerCancel={() => pointer.cancel()}
      onPointerLeave={(event) => pointer.leave(event)}
      onKeyDown={(event) => event.key === "Escape" && pointer.cancel()}
      onContextMenu={(event) => event.preventDefault()}
    >
      {scene === "celebrating" ? (
        <div
          class="rosette-heart"
          style={{ fontSize: `${Math.min(area.width, area.height) * 0.24}px` }}
        >
          <Logo />
        </div>
      ) : (
        <Slots layout={layout} variant={position.variant} />
      )}
      {scene !== "concealed" && (
        <Cards
          input={input}
          poses={poses}
          change={change}
          lit={suggestion?.card}
          tags={props.tags}
          fanned={layout.fan?.pile}
          showsMoves={showsMoves}
        />
      )}
      {!scene && (
        <>
          <Landings input={input} layout={layout} />
          {props.mistake && (
            <Suggestion
              layout={layout}
              position={position}
              move={props.mistake}
              tags={props.tags}
              isMistake
              hasRival
            />
          )}
          {suggestion && !dealing && (
            <Suggestion
              layout={layout}
              position={position}
              move={suggestion}
              tags={props.tags}
              hasRival={Boolean(props.mistake)}
            />
          )}
          <FanTray layout={layout} />
          <PileLists input={input} layout={layout} tags={props.tags} />
          {hasFoundations && <p class="visually-hidden">{foundationsReading(position)}</p>}
        </>
      )}
    </fieldset>
  );
}

/** A position laid out to fill its parent. It animates, sounds and speaks whatever changes. */
export function Table({ children, ...props }: TableProps) {
  const whole = useRef<HTMLDivElement>(null);
  const room = useRef<HTMLDivElement>(null);
  // Cards are sized for the whole table, so that a panel tightens the piles but resizes nothing.
  const size = useSize(whole);
  const area = useSize(room);
  const current = useSignal(props.position);
  const input = useMemo(() => new Input(current), [current]);
  current.value = props.position;
  input.onMove = props.onMove;
  const refusal = props.onMove && input.refusal.value;
  return (
    <div
      ref={whole}
      class="card-table"
      data-scene={props.scene}
      style={{ "--move": `${moveMs.value}ms` }}
    >
      <div ref={room} class="card-table-room">
        {size && area && <Board {...props} input={input} size={size} area={area} />}
      </div>
      {refusal && (
        <p key={refusal} class="table-note night" aria-hidden="true">
          {refusal}
        </p>
      )}
      {children}
      <Announcer />
    </div>
  );
}
