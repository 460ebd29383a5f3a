import type { ComponentChildren } from "preact";
import type { Variant } from "../rules/variants";
import { type Frame, usePlayback } from "./playback";
import { Table } from "./Table";
import { Transport } from "./Transport";

interface ReplayProps {
  variant: Variant;
  frames: readonly Frame[];
  autoplay?: boolean;
  /** Drawn at the table's edge. */
  beside?: (frame?: Frame) => ComponentChildren;
}

/** A recorded game, filling its parent. Timed frames play at the pace they were played. */
export function ReplayViewer({ variant, frames, autoplay, beside }: ReplayProps) {
  const playback = usePlayback(variant, frames, autoplay);
  return (
    <div class="replay felt">
      <Table position={playback.position} hushed={playback.playing}>
        {beside?.(frames[playback.index])}
      </Table>
      <Transport playback={playback} />
    </div>
  );
}
