import { me } from "../../session/me";
import { Button } from "../../ui/Button";
import { share } from "../../ui/share";
import { useProgress } from "../common/progress";
import { PictureButton } from "./PictureButton";
import { type Shared, shareText } from "./sharing";

/** Shares a game, won or not, or else invites a friend to the board. */
export function ShareButton(props: Shared & { kind?: "primary" }) {
  const { entry } = props;
  // Fetched ahead, since a share sheet must open in the tap itself.
  const progress = useProgress(entry?.game, entry?.furthest);
  const text = () =>
    shareText({ ...props, progress, username: me.value?.username }, location.origin);
  const button = (
    <Button kind={props.kind} icon="share" onClick={() => share(text())}>
      {entry?.won ? "Share result" : entry?.furthest ? "Share how far" : "Invite a friend"}
    </Button>
  );
  if (!entry?.won || entry.state === "disqualified") return button;
  return (
    <div class="share-pair">
      {button}
      <PictureButton board={props.board} entry={entry} />
    </div>
  );
}
