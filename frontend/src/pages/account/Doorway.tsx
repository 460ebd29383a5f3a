import type { ComponentChildren } from "preact";
import { Sky } from "../../ui/Sky";
import { useTitle } from "../../ui/useTitle";
import "./Doorway.css";

interface DoorwayProps {
  title: string;
  lead: string;
  children: ComponentChildren;
}

/** The frame of the pages that lead into an account. */
export function Doorway({ title, lead, children }: DoorwayProps) {
  useTitle(title);
  return (
    <div class="doorway under-sky">
      <Sky>
        <h1>{title}</h1>
        <p class="soft">{lead}</p>
      </Sky>
      <div class="panel stack">{children}</div>
    </div>
  );
}
