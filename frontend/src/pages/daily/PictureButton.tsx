import { useState } from "preact/hooks";
import { refusal, send } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { Await } from "../../ui/Await";
import { attempt } from "../../ui/attempt";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import { type BoardName, boardLink, type Entry } from "./boards";
import "./PictureButton.css";

interface Props {
  board: BoardName;
  entry: Entry;
}

async function fetchFile(address: string, name: string): Promise<File> {
  const response = await send(new Request(address));
  if (!response.ok) throw refusal(response, {});
  return new File([await response.blob()], name, { type: "image/jpeg" });
}

async function shareFile(file: File): Promise<void> {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}

function Picture({ board, entry }: Props) {
  // `v` gets past the browser's copy of a picture with an earlier rank.
  const v = [entry.state, entry.rank, entry.listed].join("-");
  const search = new URLSearchParams({ by: me.value?.username ?? "", v });
  const address = `/previews${boardLink(board)}.jpg?${search}`;
  const name = `${board.variant}-${board.date}.jpg`;
  // Fetched ahead, since a share sheet must open in the tap itself.
  const query = useQuery(() => fetchFile(address, name), [address], { once: true });
  return (
    <Await query={query}>
      {(file) => (
        <>
          <img class="result-picture" src={address} alt="Your time and moves on this board" />
          <div class="actions">
            <Button icon="download" onClick={() => attempt(() => download(address, name))}>
              Save
            </Button>
            {navigator.canShare?.({ files: [file] }) && (
              <Button kind="primary" icon="share" onClick={() => attempt(() => shareFile(file))}>
                Share
              </Button>
            )}
          </div>
        </>
      )}
    </Await>
  );
}

/** Offers a win as the picture that its link has. */
export function PictureButton(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton
        kind="plain"
        icon="picture"
        label="Share as a picture"
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <Dialog title="Your result" onClose={() => setOpen(false)}>
          <Picture {...props} />
        </Dialog>
      )}
    </>
  );
}
