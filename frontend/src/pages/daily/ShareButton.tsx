import { Button } from "../../ui/Button";
import { share } from "../../ui/share";
import { type Shared, shareText } from "./sharing";

/** Shares a win or, without one, invites a friend to the board. */
export function ShareButton(props: Shared & { kind?: "primary" }) {
  return (
    <Button kind={props.kind} icon="share" onClick={() => share(shareText(props, location.origin))}>
      {props.entry?.won ? "Share result" : "Invite a friend"}
    </Button>
  );
}
