import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Logo } from "../cards/Logo";
import type { Move } from "../rules/moves";
import type { Position } from "../rules/position";
import { VARIANTS } from "../rules/variants";
import { preferences } from "../session/preferences";
import { Announcer } from "./Announcer";
import { Cards, type Tags } from "./Cards";
import { measureTable, type Size, translation } from "./geometry";
import { Hand } from "./hand";
import { layOut } from "./layout";
import { moveMs } from "./motion";
import { PileLists } from "./PileLists";
import { FanTray, Landings, Slots, Suggestion } from "./Places";
import { Pointer } from "./pointer";
import { rosettePoses, tablePoses } from "./poses";
import { playSound } from "./sounds";
import { foundationsReading } from "./speech";
import { useChange } from "./useChange";
import { useSize } from "./useSize";
import "./Table.css";

interface TableProps {
  position: Position;
  /** Without it the cards can be read and fanned out, but not moved. */
  onMove?: (move: Move) => void;
  suggestion?: Move | null;
  tags?: Tags;
  /** `concealed` hides the cards, and `celebrating` spreads them for a win. */
  scene?: "concealed" | "celebrating";
  dealsIn?: boolean;
  /** Keeps a quick run of changes from being announced. */
  hushed?: boolean;
  /** Panels that stand beside the cards, which make room for them. */
  children?: ComponentChildren;
}

const DEAL_LENGTH = 3.6;

/** Chromium takes a flick for a fling even where nothing scrolls, and the next tap to stop it. */
function preventFling(event: TouchEvent): void {
  if (event.touches.length === 1 && event.cancelable) event.preventDefault();
}

function Board(props: TableProps & { size: Size; area: Size }) {
  const { position, suggestion, scene, size, area } = props;
  const current = useSignal(position);
  const hand = useMemo(() => new Hand(current), [current]);
  current.value = position;
  hand.onMove = props.onMove;
  const change = useChange(position, !props.hushed);

  const hasFoundations = VARIANTS[position.variant].has_foundations;
  const geometry = measureTable(size, hasFoundations, preferences.value.left_handed);
  const layout = layOut(geometry, area, position, hand.fanned.value);
  const latestLayout = useRef(layout);
  latestLayout.current = layout;
  const pointer = useMemo(() => new Pointer(hand, () => latestLayout.current), [hand]);

  // Cards that an undo or another tab has moved can no longer be in hand.
  useLayoutEffect(() => {
    pointer.cancel();
    hand.release();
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
      class={["board", scene, dealing && !change.moved.length && "dealing"]
        .filter(Boolean)
        .join(" ")}
      aria-label="Cards"
      style={style}
      onPointerDown={(event) => {
        stopDealing();
        if (!scene) pointer.down(event, event.currentTarget);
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
          hand={hand}
          poses={poses}
          change={change}
          lit={suggestion?.card}
          tags={props.tags}
          fanned={layout.fan?.pile}
        />
      )}
      {!scene && (
        <>
          <Landings hand={hand} layout={layout} />
          {suggestion && !dealing && (
            <Suggestion layout={layout} position={position} move={suggestion} />
          )}
          <FanTray layout={layout} />
          <PileLists hand={hand} layout={layout} tags={props.tags} />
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
  return (
    <div
      ref={whole}
      class="card-table"
      data-scene={props.scene}
      style={{ "--move": `${moveMs.value}ms` }}
    >
      <div ref={room} class="card-table-room">
        {size && area && <Board {...props} size={size} area={area} />}
      </div>
      {children}
      <Announcer />
    </div>
  );
}
