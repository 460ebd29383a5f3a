import type { ComponentChildren } from "preact";
import { Button, IconButton, LinkButton } from "../../ui/Button";
import { raceLink, takeStep, useRaceMaker } from "./races";
import "./RaceNotice.css";

interface Props {
  code: string;
  title: ComponentChildren;
  action: string;
  /** The player has no seat yet, and the press takes one. */
  joins?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Points to a race from another page. It belongs in a `.race-notices`. */
export function RaceNotice({ code, title, action, joins, onClose, children }: Props) {
  const { enter, busy } = useRaceMaker();
  return (
    <div class="race-notice night">
      <p>
        <strong>{title}</strong> <span class="soft small">{children}</span>
      </p>
      {joins ? (
        <Button kind="primary" busy={busy} onClick={() => enter(() => takeStep(code, "join"))}>
          {action}
        </Button>
      ) : (
        <LinkButton kind="primary" href={raceLink(code)}>
          {action}
        </LinkButton>
      )}
      <IconButton icon="close" label="Not now" onClick={onClose} />
    </div>
  );
}
