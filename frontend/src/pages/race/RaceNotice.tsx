import type { ComponentChildren } from "preact";
import { IconButton, LinkButton } from "../../ui/Button";
import { raceLink } from "./races";
import "./RaceNotice.css";

interface Props {
  code: string;
  title: ComponentChildren;
  action: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Points to a race from another page. It belongs in a `.race-notices`. */
export function RaceNotice({ code, title, action, onClose, children }: Props) {
  return (
    <div class="race-notice night">
      <p>
        <strong>{title}</strong> <span class="soft small">{children}</span>
      </p>
      <LinkButton kind="primary" href={raceLink(code)}>
        {action}
      </LinkButton>
      <IconButton icon="close" label="Not now" onClick={onClose} />
    </div>
  );
}
