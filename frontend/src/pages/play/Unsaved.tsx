import type { Trouble } from "../../game/trouble";
import { authLink } from "../../session/links";
import { Button, LinkButton } from "../../ui/Button";
import type { Controls } from "./controls";

const KEPT = "Your moves are kept on this device";

export const TROUBLES: Record<Trouble, string> = {
  offline: `You are offline. ${KEPT}, and sent when you are back.`,
  down: `The site isn't answering. ${KEPT}, and sent when it does.`,
  busy: `The site has asked for a short wait. ${KEPT}, and sent after it.`,
  slow: `Saving is slow. ${KEPT} meanwhile.`,
  login: `You are no longer logged in as this game's player. ${KEPT}, and sent when you log in.`,
  cookie:
    "This browser has lost or blocked the cookie that made this game yours, so these moves can't be saved.",
};

/** The button for a trouble that will not pass by itself. */
export function wayOut(trouble: Trouble, controls: Controls) {
  if (trouble === "login") return <LinkButton href={authLink("login")}>Log in</LinkButton>;
  return trouble === "cookie" && <Button onClick={() => controls.show("new")}>New game</Button>;
}
